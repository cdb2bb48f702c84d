//===--- Tracker.h - A check's marks, as the solver sees them ---*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_TRACKER_H
#define AWAITLINT_CHECKS_CORE_TRACKER_H

#include "checks/core/Evaluate.h"
#include "checks/core/Frontier.h"

namespace awaitlint {

/// What one action makes of one mark.
struct Transition {
  /// The path to the action that made the mark. Null in a callee that the mark
  /// was carried into, whose summary must hold for every caller.
  const CallPath *Birth = nullptr;
  /// The marks that go on.
  llvm::SmallVector<MarkId, 2> Next = {};
  llvm::SmallVector<MarkId, 1> Reported = {};
  /// A value whose test may rule the marks out.
  Place Doubted = {};
  bool IsMilestone = false;
};

/// The untyped side of a Property.
class Tracker {
public:
  /// The paths that lead to the birth of a mark have this in its place.
  static constexpr MarkId Unborn = 0;
  /// And a callee has this for a mark that is none of its concern.
  static constexpr MarkId Absent = 1;
  static constexpr MarkId FirstMark = 2;

  struct Traits {
    /// The kinds of action that can make a mark.
    ActionKinds Births;
    /// A mark is carried into a callee that has such an action on its places.
    ActionKinds Changes;
    Flags Trust = Flags::Stay;
    /// A mark is made by a race, and holds only where its verdict says so.
    bool FollowsVerdict = false;
    /// A mark goes along into the tasks that start while it holds.
    bool EntersTasks = false;
  };

  explicit Tracker(const Traits &Is) : Is(Is) {}
  virtual ~Tracker() = default;

  const Traits Is;

  virtual void beginAt(Point At, Transition &Out) = 0;
  virtual void carry(Point At, MarkId Id, Transition &Out) = 0;
  /// Whether \p Id goes into the callee at \p Call whatever that mentions.
  virtual bool isCarriedInto(Point Call, MarkId Id) = 0;
  virtual Places placesOf(MarkId Id) = 0;
  virtual void print(MarkId Id, llvm::raw_ostream &OS) = 0;
  /// The mark with new names for its places, unless it has ended with one.
  virtual std::optional<MarkId>
  rename(MarkId Id, llvm::function_ref<Place(Place)> NewName) = 0;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_TRACKER_H
