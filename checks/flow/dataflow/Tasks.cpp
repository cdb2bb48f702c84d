//===--- Tasks.cpp - Calls that make or control work ----------------------===//

#include "checks/flow/dataflow/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

namespace awaitlint {

States Interpreter::callModelled(State S, const Call &Site, Place Frame,
                                 Place Dest) {
  const std::optional<unsigned> Number = Site.subject();
  const Place Subject = Number ? objectOf(S, Site, Frame, *Number) : Place();
  const bool IsDeferred = Site.IsAwaitable && !Site.Entry->Synchronous;
  const bool IsEager = Site.Entry->Start == TaskStart::Eager ||
                       (Site.Task && Site.Task->Start == TaskStart::Eager);
  const Fact Now{.Kind = FactKind::Task, .At = Frame, .Origin = here()};
  const auto Settle = [&](Place Handle) {
    S.erase(FactKind::Orphan, Handle);
    if (Site.role() != FunctionRole::Detach)
      returnBorrows(S, Handle);
    return S.extract([&](const Fact &Each) {
      return Each.isRunningWork() && Each.At == Handle;
    });
  };

  if (Site.Entry->Blocks)
    block(S, Site, Subject);
  switch (Site.role()) {
  case FunctionRole::Close:
    close(S, Subject);
    return {std::move(S)};
  case FunctionRole::Abort:
    // The handle is left with work that is about to end.
    if (const std::optional<Fact> Link = S.find(FactKind::Controls, Subject);
        Link && !Settle(Link->Target).empty())
      S.add({.Kind = FactKind::Task, .At = Link->Target, .Origin = here()});
    Settle(Subject);
    S.erase(FactKind::Spawned, Subject);
    if (Number && Site.Arguments[*Number].Task)
      S.add({.Kind = FactKind::Task, .At = Subject, .Origin = here()});
    return {std::move(S)};
  case FunctionRole::AbortHandle:
    for (Fact Task : Settle(Subject)) {
      Task.Flags |= Fact::Stoppable;
      S.add(Task);
    }
    S.add({FactKind::Controls, Dest, Subject});
    return {std::move(S)};
  case FunctionRole::Detach:
    for (const Fact &Task : Settle(Subject)) {
      detach(S, Task, Nowhere);
      // A handle that detaches anyway can only be emptied.
      if (Task.has(Fact::Detaches))
        S.add({.Kind = FactKind::Consumed,
               .At = Subject,
               .Flags = Fact::Handed,
               .Origin = here()});
    }
    return {std::move(S)};
  case FunctionRole::Spawn:
    if (IsDeferred && !groupOf(Site) && !IsEager)
      break;
    spawn(S, Site, Frame, Dest);
    return {std::move(S)};
  case FunctionRole::NonBlocking:
    S.add({FactKind::Prepared, Subject});
    return {std::move(S)};
  case FunctionRole::Call:
    spendReadiness(S, Subject);
    callOpaque(S, Site, Visibility::Library, Frame, Dest, Shape::Object);
    return {std::move(S)};
  case FunctionRole::Immediate:
    return {std::move(S)};
  case FunctionRole::Bundle:
    break;
  default:
    if (IsDeferred)
      break;
    // What isn't awaited happens at once.
    if (Site.role() == FunctionRole::Operation) {
      release(S, Site, Visibility::Library, Frame);
      operate(S, Now, {Dest, Site.Holds}, /*Waits=*/false);
    } else if (Site.role() == FunctionRole::Reap) {
      reap(Subject, /*Waits=*/false);
    } else if (Site.role() == FunctionRole::Join) {
      const llvm::SmallVector<Work> Operands = operandsOf(S, Now);
      for (const Work &Each : Operands)
        Settle(Each.At);
      if (Operands.empty())
        reap({}, /*Waits=*/true);
    } else if (Site.role() == FunctionRole::Adapter &&
               Site.Entry->Synchronous) {
      return runTask(std::move(S), Now, {Dest});
    } else {
      callOpaque(S, Site, Visibility::Library, Frame, Dest, Shape::Object);
    }
    return {std::move(S)};
  }
  // Such a race abandons its losers whether or not it is awaited.
  if (IsEager && Site.role() != FunctionRole::Adapter &&
      Site.Entry->Losers == LoserFate::Detached)
    rehearse([&] { return race(S, Now, {}); });
  // Work that is bound to a pool runs there, wherever it is started.
  if (Site.role() == FunctionRole::Adapter &&
      llvm::any_of(Site.Arguments, [](const Argument &Each) {
        return Each.Executor == TypeRole::Pool;
      }))
    rehearse([&] {
      const llvm::SaveAndRestore Unreported(Out.Hazards);
      return runTask(S, Now, {});
    });
  makeTask(S, Site, Frame, Dest, NoFunction, /*IsWork=*/false);
  return {std::move(S)};
}

void Interpreter::makeTask(State &S, const Call &Site, Place Frame, Place Dest,
                           FunctionId Body, bool IsWork) {
  // The result of a call that a library makes has no place of its own.
  const Scratch Unseen(*this);
  const Place At = Dest ? Dest : Unseen.At;
  const std::optional<TaskTraits> Traits =
      Body == NoFunction ? Site.Task : Engine.functions().function(Body).Task;
  Fact Task{FactKind::Task, At, {}, Body, IsWork ? Fact::IsWork : 0U, here()};
  if (Traits && Traits->Drop == TaskDrop::Detaches)
    Task.Flags |= Fact::Detaches;
  if (llvm::any_of(Site.Arguments, [](const Argument &Each) {
        return Each.Role == TypeRole::StopToken;
      }))
    Task.Flags |= Fact::Stoppable;
  if (IsWork && Body == NoFunction)
    S.erase(FactKind::Holds, Frame);
  S.move(Frame, At);
  S.add(Task);

  if (IsWork && Traits && Traits->Start == TaskStart::Eager) {
    start(S, Site, At, Work{At, here()});
    S.erase([&](const Fact &Each) { return Each == Task; });
    Task.Flags |= Fact::Runs;
    S.add(Task);
  }
  S.forget(Unseen.At);
}

} // namespace awaitlint
