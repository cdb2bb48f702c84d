//===--- Memory.h - What objects hold and point to --------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_MEMORY_H
#define AWAITLINT_CHECKS_CORE_MEMORY_H

#include "checks/graph/Trail.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <variant>

namespace awaitlint {

namespace fact {

/// It points to the fact's Target.
struct Pointer {
  /// It was made from the object's address, and so owns no share of it.
  bool IsReference = false;
  auto operator<=>(const Pointer &) const = default;
};

/// It is an element of Target.
struct Element {
  bool IsOwned = false;
  auto operator<=>(const Element &) const = default;
};

struct Callable {
  FunctionId Body = NoFunction;
  auto operator<=>(const Callable &) const = default;
};

struct Destructor {
  FunctionId Body = NoFunction;
  auto operator<=>(const Destructor &) const = default;
};

/// It gives a permit back to Target when it ends.
struct Permit {
  auto operator<=>(const Permit &) const = default;
};

/// It can abort the task in Target.
struct Stopper {
  auto operator<=>(const Stopper &) const = default;
};

/// It tells work that Target has asked it to stop.
struct Token {
  auto operator<=>(const Token &) const = default;
};

/// It holds work.
struct Task {
  /// The call that made the work.
  Trail Origin;
  /// Its coroutine, if that has a body.
  FunctionId Body = NoFunction;
  /// Where its maker last passed it on.
  Trail PassedAt = {};
  /// It is the user's own work, and not a library's wait.
  bool IsWork = false;
  bool Runs = false;
  /// Something other than its handle can stop it.
  bool IsStoppable = false;
  /// Dropping its handle leaves it running.
  bool Detaches = false;

  auto operator<=>(const Task &) const = default;
  const CallSite &site() const { return *Origin.last().call(); }
  bool isRunningWork() const { return IsWork && Runs; }
  /// Where its arguments are while \p Holder holds it.
  Place frameIn(Place Holder) const {
    using Maker = std::pair<unsigned, FunctionId>;
    return Holder.child(PathStep::Frame,
                        llvm::DenseMapInfo<Maker>::getHashValue(
                            {Origin.last().serial(), Body}));
  }
};

/// It is a one-shot task that has been used up on every path.
struct Spent {
  auto operator<=>(const Spent &) const = default;
};

} // namespace fact

struct Fact {
  Place At;
  std::variant<fact::Pointer, fact::Element, fact::Callable, fact::Destructor,
               fact::Permit, fact::Stopper, fact::Token, fact::Task,
               fact::Spent>
      What;
  Place Target = {};

  auto operator<=>(const Fact &) const = default;
  template <typename Kind> const Kind *as() const {
    return std::get_if<Kind>(&What);
  }
  template <typename... Kinds> bool is() const {
    return (std::holds_alternative<Kinds>(What) || ...);
  }
};

using FactList = llvm::SmallVector<Fact, 2>;
using Places = llvm::SmallVector<Place, 4>;

/// Whether \p Part may lie on the heap, and so goes along when \p Whole moves.
bool isIndirectPart(Place Part, Place Whole);

/// The facts that hold on some path to a point. No place in them goes through
/// a pointer that has just one target.
class Memory {
public:
  using Filter = llvm::function_ref<bool(const Fact &)>;

  auto operator<=>(const Memory &) const = default;

  llvm::ArrayRef<Fact> facts() const { return Known; }
  llvm::ArrayRef<Fact> factsAt(Place At) const;
  template <typename Kind> FactList all(Place At) const {
    return FactList(llvm::make_filter_range(
        factsAt(At), [](const Fact &Each) { return Each.is<Kind>(); }));
  }
  template <typename... Kinds> bool has(Place At) const {
    return llvm::any_of(factsAt(At),
                        [](const Fact &Each) { return Each.is<Kinds...>(); });
  }
  FactList select(Filter Matches) const;

  /// Follows the pointers in \p At that have just one target.
  Place resolve(Place At) const;
  /// The objects that \p At may be, if a pointer in it has several targets.
  Places alternativesOf(Place At) const;
  /// The object that owns \p At, if that is an element of a container.
  Place storageOf(Place At) const;
  /// \p At, and then what it and its parts point to, but not through the
  /// pointers that \p Skips accepts.
  Places reachOf(Place At, Filter Skips = {}) const;
  Places pointeesOf(Place At) const;

  /// Does nothing for a place that isn't tracked.
  void add(const Fact &New);
  void erase(Filter Matches) { llvm::erase_if(Known, Matches); }
  template <typename... Kinds> void eraseWithin(Place Whole) {
    erase([&](const Fact &Each) {
      return Each.At.isWithin(Whole) && Each.is<Kinds...>();
    });
  }
  FactList extract(Filter Matches);
  /// Drops all that is known of \p Whole, and all that points into it.
  void forget(Place Whole);
  void move(Place From, Place To);
  /// Gives the object \p From the name \p To, also in the pointers to it.
  void rename(Place From, Place To);
  /// Makes it cover \p Other too. Returns whether that changed it.
  bool join(const Memory &Other);

private:
  /// Sorted.
  std::vector<Fact> Known;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_MEMORY_H
