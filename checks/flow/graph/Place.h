//===--- Place.h - Objects as access paths ----------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_GRAPH_PLACE_H
#define AWAITLINT_CHECKS_FLOW_GRAPH_PLACE_H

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
  /// In a summary, a root that belongs to a caller.
  Outer,
  /// Its number is odd if each thread has its own.
  Global,
  Result,
  /// The exception in flight.
  Exception,
  /// Carries the facts that are about no object.
  Nowhere,
  // Steps.
  Field,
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

  Place field(llvm::StringRef Name, unsigned Number = 0) const {
    return child(PathStep::Field, Number, Name);
  }
  Place index(unsigned Number) const { return child(PathStep::Index, Number); }
  Place deref() const { return child(PathStep::Deref); }
  Place content() const { return child(PathStep::Content); }
  Place element() const { return child(PathStep::Element); }
  Place child(PathStep Step, unsigned Number = 0,
              llvm::StringRef Name = {}) const;
  /// Takes the last step of \p Other from here.
  Place stepLike(Place Other) const {
    return child(Other.step(), Other.number(), Other.name());
  }

  bool hasRoot(PathStep Root) const { return Path && Path->Root->Step == Root; }
  bool hasFrameRoot() const {
    return hasRoot(PathStep::Local) || hasRoot(PathStep::Param);
  }
  /// Whether the object ends with the function that runs.
  bool isInFrame() const { return hasFrameRoot() && derefs() == 0; }
  bool isThreadLocal() const {
    return hasRoot(PathStep::Global) && root().number() % 2 != 0 &&
           derefs() == 0;
  }
  /// Whether this is \p Whole or is reached through it.
  bool isWithin(Place Whole) const;
  bool overlaps(Place Other) const {
    return isWithin(Other) || Other.isWithin(*this);
  }
  /// The place that is to \p To as this one is to \p From.
  Place rebase(Place From, Place To) const;

private:
  friend class PlaceTable;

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
    return intern(nullptr, Root, Number, Name);
  }

private:
  friend class Place;

  Place intern(const Place::Node *Parent, PathStep Step, unsigned Number,
               llvm::StringRef Name);

  llvm::BumpPtrAllocator Arena;
  llvm::UniqueStringSaver Names{Arena};
  llvm::DenseMap<std::tuple<const void *, unsigned, unsigned, const char *>,
                 const Place::Node *>
      Nodes;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_GRAPH_PLACE_H
