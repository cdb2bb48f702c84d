//===--- UnguardedObjects.cpp - What work doesn't keep alive --------------===//

#include "checks/rules/lifetime/UnguardedObjects.h"
#include "checks/core/Concurrency.h"

namespace awaitlint {

using namespace action;
using Stage = Unguarded::Stage;

UnguardedObjects::UnguardedObjects(Core &Facts, Gates &Habits)
    : Property(Facts, {.Births = kindsOf<BeginTask, Enter>(),
                       .Changes = kindsOf<Use, Share, Apply, Operation>(),
                       .EntersTasks = true}),
      Habits(Habits) {}

/// Whether the statement that starts a task gives it what may be a share of \p
/// Object, a stop token, or what may be a hold on a gate. A later continuation
/// can keep those.
static bool passesGuard(Point Started, Place Object) {
  const Function &Graph = Started.function();
  bool HasGuard = false;
  for (const Point At : Started.In->points({1, Started.In->whole().End})) {
    const bool IsInStatement =
        Graph.areInOneStatement(At.node().Event, Started.node().Event);
    if (!IsInStatement && At.Id > Started.Id)
      break;
    if (At.node().TaskDepth > Started.node().TaskDepth)
      continue;
    const auto *Moved = At.as<Move>();
    // A call with no body is taken to share its object, and doesn't count.
    const auto *Shared = At.as<Share>();
    const bool Guards = (Shared && !At.event().as<event::Call>() &&
                         (!Shared->Object || Object.isWithin(Shared->Object) ||
                          Shared->Object.hasRoot(PathStep::Local))) ||
                        At.applies(FunctionRole::Enter);
    HasGuard |= Guards;
    if (IsInStatement &&
        (Guards || (At.site() && At.site()->hasArgument(TypeRole::StopToken)) ||
         (Moved && !Moved->Source.root().name().empty() &&
          (HasGuard || Moved->Type == Shape::Pointer))))
      return true;
  }
  return false;
}

void UnguardedObjects::begin(Point At, Output &Out) {
  const Function &Graph = At.function();
  if (At.is<Enter>()) {
    const auto IsOfClass = [&](Point Call) {
      return Call.function().Class == Graph.Class;
    };
    if (Graph.IsCoroutine && Graph.Access == MemberAccess::Public &&
        Facts.isOwn(Graph) &&
        llvm::none_of(Facts.callersOf(*At.In), IsOfClass) &&
        Habits.findBrokenHabit(Graph))
      Out.add({Facts.places().root(PathStep::Outer, 0)});
    return;
  }
  const std::optional<Point> Started = startOf(At);
  if (!Started || !isAbandoned(*Started))
    return;
  const Start &Task = *Started->as<Start>();
  // The spawner must wait for work that borrows its locals.
  if (Task.IsStoppable || llvm::any_of(Task.Loans, [](const Loan &Each) {
        return Each.Target.isInFrame() && !Each.IsClosure;
      }))
    return;
  for (const Loan &Each : Task.Loans)
    if (!Each.Target.isInFrame() && !passesGuard(*Started, Each.Target))
      Out.add({Each.Target});
}

Place pointerMadeAt(Point At, Place Object) {
  const auto *Call = At.as<External>();
  return Call && Call->Type == Shape::Object && Call->Arguments.size() == 2 &&
                 Call->Arguments.back().Formal->Type == Shape::Pointer &&
                 Call->Arguments.back().Object == Object
             ? Call->Dest
             : Place();
}

/// Whether \p At keeps \p Object alive, or makes something that can tell
/// whether it is.
static bool guards(Point At, Place Object) {
  if (const auto *Shared = At.as<Share>())
    return Shared->Object.isWithin(Object) && !At.event().as<event::Call>();
  if (const auto *Taken = At.as<Take>())
    return Taken->What == Unit::Permit && Taken->Pool.isWithin(Object);
  const Apply *Entered = At.applies(FunctionRole::Enter);
  return (Entered && !Entered->Dest.hasRoot(PathStep::Local)) ||
         pointerMadeAt(At, Object);
}

void UnguardedObjects::transfer(Point At, Unguarded Mark, Output &Out) {
  const auto IsPart = [&](Place Each) {
    return Each.isWithin(Mark.Object) && Each.derefs() == Mark.Object.derefs();
  };
  const auto *Used = At.as<Use>();
  const auto *Shared = At.as<Share>();
  if (Mark.Now == Stage::Stale &&
      ((Shared && IsPart(Shared->Object)) ||
       (Used && IsPart(Used->Object) && !At.isPresumedUse())))
    return Out.report(Mark);
  if (guards(At, Mark.Object) || (At.is<Exit>() && Out.birth()) ||
      (At.is<BeginTask>() && !At.function().IsRoutine && startOf(At) &&
       startOf(At)->as<Start>()->Group))
    return;

  if (At.applies(FunctionRole::Enter)) {
    if (!Out.birth())
      Out.add({Mark.Object, Stage::InGate});
    return;
  }
  if (Mark.Now == Stage::InGate) {
    if (At.is<Exit>() && llvm::any_of(At.In->points(), [](Point Each) {
          return Each.applies(FunctionRole::Enter) != nullptr;
        })) {
      Mark.Now = At.In->Outside.Suspends ? Stage::Stale : Stage::Fresh;
      Out.noteMilestone();
    }
    return Out.add(Mark);
  }

  const auto *Step = At.as<Operation>();
  const auto *Delivered = At.as<Deliver>();
  if (Mark.Now == Stage::Fresh && Step && Step->Waits && IsPart(Step->Object)) {
    Mark.Now = Stage::WaitsOnPart;
  } else if (Mark.Now == Stage::WaitsOnPart && Delivered) {
    // A status says that the wait failed, and the work may heed it.
    const bool Reports = At.site()->ReportsStatus;
    Mark.Now = Reports ? Stage::Stale : Stage::Fresh;
    if (Reports) {
      const auto *Sink = Point{At.In, At.Id - 1}.as<Clamp>();
      Mark.Status = Sink ? Sink->Dest : Delivered->Dest;
      Out.noteMilestone();
    }
  } else if (Mark.Status && !At.is<Move>() && reads(At.action(), Mark.Status)) {
    Mark = {Mark.Object};
  } else if (Mark.Status && At.suspends()) {
    Mark.Status = {};
  } else if ((Mark.Now == Stage::WaitsOnPart && At.is<Raise>()) ||
             (Mark.Now == Stage::Fresh && At.suspendsWithout(Mark.Object))) {
    Mark.Now = Stage::Stale;
    Out.noteMilestone();
  }
  Out.add({followObject(Mark.Object, At.action()), Mark.Now,
           followValue(Mark.Status, At.action())});
}

} // namespace awaitlint
