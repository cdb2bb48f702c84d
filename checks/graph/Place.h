//===--- Place.h - Objects as access paths ----------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_GRAPH_PLACE_H
#define AWAITLINT_CHECKS_GRAPH_PLACE_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/StringSaver.h"
#include <compare>

namespace awaitlint {

class PlaceTable;

enum class PathStep : uint8_t {
  // Roots.
  /// A variable or a temporary, numbered in the order of creation.
  Local,
  /// Number 0 is `this`. A reference is held as a pointer.
  Param,
  /// An object of the caller's. Number N is what parameter N points to.
  Outer,
  Global,
  ThreadLocal,
  /// In a callee, an object of the caller's that it can't reach.
  Elsewhere,
  Result,
  /// The exception in flight.
  Exception,
  /// Some object that has no name here, and may live on.
  Nowhere,
  // Steps.
  /// Its number is a hash of the member's USR.
  Field,
  /// Holds the arguments of a task. Its number tells which call made that.
  Frame,
  /// A member of a tuple, or an argument inside a task.
  Index,
  /// What a pointer refers to. It may outlive the pointer.
  Deref,
  /// What an optional, a variant or a unique pointer owns.
  Content,
  /// Stands for everything stored in a container.
  Element,
};

/// A root and the steps that lead from it to an object. The null place is an
/// object that isn't tracked, and so is every step from it or past the bounds.
class Place {
public:
  Place() = default;

  explicit operator bool() const { return Path; }
  bool operator==(const Place &) const = default;
  std::strong_ordering operator<=>(const Place &Other) const {
    return serial() <=> Other.serial();
  }

  PathStep step() const { return Path->Step; }
  unsigned number() const { return Path->Number; }
  llvm::StringRef name() const { return Path->Name; }
  Place parent() const { return Place(Path->Parent); }
  Place root() const { return Place(Path ? Path->Root : nullptr); }
  unsigned derefs() const { return Path->Derefs; }

  Place field(llvm::StringRef Name, unsigned Number) const {
    return child(PathStep::Field, Number, Name);
  }
  Place index(unsigned Number) const { return child(PathStep::Index, Number); }
  Place deref() const { return child(PathStep::Deref); }
  Place content() const { return child(PathStep::Content); }
  Place element() const { return child(PathStep::Element); }
  Place child(PathStep Step, unsigned Number = 0,
              llvm::StringRef Name = {}) const;
  /// Takes the last step of \p Other from here.
  Place stepLike(Place Other) const;

  bool hasRoot(PathStep Root) const { return Path && Path->Root->Step == Root; }
  bool hasFrameRoot() const {
    return hasRoot(PathStep::Local) || hasRoot(PathStep::Param);
  }
  /// Whether the object ends with the function that runs.
  bool isInFrame() const { return hasFrameRoot() && derefs() == 0; }
  bool isThreadLocal() const {
    return hasRoot(PathStep::ThreadLocal) && derefs() == 0;
  }
  bool hasGlobalRoot() const {
    return hasRoot(PathStep::Global) || hasRoot(PathStep::ThreadLocal);
  }
  /// What the last pointer on the way leads to, or else the root.
  Place wholeObject() const;
  /// Whether this is \p Whole or is reached through it.
  bool isWithin(Place Whole) const;
  bool overlaps(Place Other) const {
    return isWithin(Other) || Other.isWithin(*this);
  }
  /// The place that is to \p To as this one is to \p From.
  Place rebase(Place From, Place To) const;

private:
  friend class PlaceTable;
  friend struct llvm::DenseMapInfo<Place>;

  struct Node {
    PlaceTable *Table;
    const Node *Parent;
    const Node *Root;
    llvm::StringRef Name;
    unsigned Number;
    unsigned Serial;
    PathStep Step;
    uint8_t Depth;
    uint8_t Derefs;
  };

  explicit Place(const Node *Path) : Path(Path) {}
  unsigned serial() const { return Path ? Path->Serial : 0; }

  const Node *Path = nullptr;
};

llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, Place At);

/// Interns places, so that equal paths are equal pointers.
class PlaceTable {
public:
  Place root(PathStep Root, unsigned Number = 0, llvm::StringRef Name = {}) {
    return intern(nullptr, Root, Number, save(Name));
  }

private:
  friend class Place;

  llvm::StringRef save(llvm::StringRef Name) {
    return Name.empty() ? llvm::StringRef() : Names.save(Name);
  }
  /// \p Name has been saved.
  Place intern(const Place::Node *Parent, PathStep Step, unsigned Number,
               llvm::StringRef Name);

  llvm::BumpPtrAllocator Arena;
  llvm::UniqueStringSaver Names{Arena};
  llvm::DenseMap<std::tuple<const void *, unsigned, unsigned, const char *>,
                 const Place::Node *>
      Nodes;
};

} // namespace awaitlint

template <> struct llvm::DenseMapInfo<awaitlint::Place> {
  using Place = awaitlint::Place;
  using Base = DenseMapInfo<const Place::Node *>;

  static Place getEmptyKey() { return Place(Base::getEmptyKey()); }
  static Place getTombstoneKey() { return Place(Base::getTombstoneKey()); }
  static unsigned getHashValue(Place At) { return Base::getHashValue(At.Path); }
  static bool isEqual(Place Left, Place Right) { return Left == Right; }
};

#endif // AWAITLINT_CHECKS_GRAPH_PLACE_H
