//===--- Summary.h - What a function does, for its callers ------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_DATAFLOW_SUMMARY_H
#define AWAITLINT_CHECKS_FLOW_DATAFLOW_SUMMARY_H

#include "checks/flow/dataflow/Hazard.h"
#include "checks/flow/dataflow/State.h"
#include <map>
#include <set>

namespace awaitlint {

enum class EffectKind : uint8_t {
  /// The operation Where works on Object, and reads into Buffer.
  Operation,
  /// What Where took from Object was in Buffer alone over a suspension.
  Holding,
  /// The only handle of the task Where is in Buffer over a suspension.
  Joining,
  /// The task Where would run on if this wait for it were cancelled.
  Detaching,
  /// A suspension that no model or body explains. Object is what it waits on,
  /// and Value its number among the arguments.
  Wait,
  /// A branch depends on the size or value of Object.
  Test,
  /// Object grows or shrinks by Value.
  Step,
  /// Object is set to a constant.
  Reset,
  /// Code that is out of sight may change Object. Value is 0 for a member of
  /// it.
  Touch,
  /// Finished tasks leave the group Object, or every group if that is null.
  /// Value is Unit::Item if the event itself takes just one.
  Reap,
  /// Value is a Unit.
  Take,
  Give,
  /// The call Where blocks the thread.
  Block,
};

/// Something that happens on some path. Unlike a fact, it is never undone.
struct Effect {
  enum Flag : uint8_t {
    /// Reap: it waits for a task to finish.
    Waits = 1,
    /// Test: an awaited value takes part.
    IsInput = 2,
    /// Test: a function with no body in sight takes part.
    IsOpaque = 4,
    /// Test: it compares with a limit.
    IsOrdered = 8,
    /// Test: in a callee, it decides whether to wait or to spawn. If Where is
    /// set, it guards just that one of the callee's spawns.
    Decides = 16,
    /// Step: of a number, not of a container.
    IsCount = 32,
    /// Give: a callee does it before its first wait.
    IsEarly = 64,
    /// Joining: an abort handle in another frame may outlast the wait.
    IsStoppable = 128,
  };

  EffectKind Kind;
  Place Object = {};
  int64_t Value = 0;
  unsigned Flags = 0;
  Trail Where = {};
  /// Null once it is known to end with the frame of a callee.
  Place Buffer = {};
  /// The spawn whose task has this effect, if it isn't the function's own.
  Trail Task = {};
  unsigned Event = 0;

  auto operator<=>(const Effect &) const = default;

  bool has(unsigned Wanted) const { return (Flags & Wanted) == Wanted; }
  bool suspends() const {
    return !Task && (Kind == EffectKind::Wait ||
                     (Kind == EffectKind::Operation && has(Waits)));
  }
};

using Effects = std::set<Effect>;

enum class AccessKind : uint8_t {
  /// Before the first suspension.
  Early,
  Late,
  /// It takes a share in the object before the first suspension.
  Retains,
};

/// The first access of each kind to each root.
using Accesses = std::map<std::pair<Place, AccessKind>, Trail>;

/// The run of a function from one entry state. It speaks of the caller's
/// objects as Outer roots, and so holds for every caller with that state.
struct Summary {
  States Returns;
  States Throws;
  bool Suspends = false;
  Effects Does;
  std::set<Hazard> Hazards;
  Accesses Touches;
  /// The summaries that this one was made with.
  std::set<std::pair<FunctionId, const Summary *>> Callees;

  void print(llvm::raw_ostream &OS) const;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_DATAFLOW_SUMMARY_H
