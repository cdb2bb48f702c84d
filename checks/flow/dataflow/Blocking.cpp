//===--- Blocking.cpp - Calls that stall a coroutine ----------------------===//

#include "checks/flow/dataflow/Blocking.h"
#include "checks/flow/dataflow/Interpreter.h"

namespace awaitlint {

void Interpreter::block(State &S, const Call &Site, Place Subject) {
  const std::optional<unsigned> Number = Site.subject();
  // A continuation gets its future ready, and so does whoever awaits one.
  const bool IsReadyFuture =
      Number && Site.Arguments[*Number].Task &&
      Site.Arguments[*Number].Task->Start == TaskStart::Eager &&
      (isAwaited(S, Subject) ||
       (Graph.IsLambda && Subject.hasRoot(PathStep::Param) &&
        Subject.root().number() != 0));
  // A wait that gives up a lock ends only on a signal that is yet to come.
  const bool MayBeReady =
      llvm::none_of(Site.Arguments, [](const Argument &Each) {
        return Each.Role == TypeRole::Guard;
      });
  if (IsReadyFuture || (MayBeReady && S.find(FactKind::Prepared, Subject)) ||
      S.find(FactKind::Offloaded, worker()))
    Recent.push_back({EffectKind::Block});
  else
    record({.Kind = EffectKind::Block, .Where = here()});
  // A wait on a future, a latch or a thread is for the end of some work.
  if (Number == 0U && Site.role() != FunctionRole::Operation &&
      Site.role() != FunctionRole::Close && Site.Arguments.size() <= 2)
    reap({}, /*Waits=*/true);
  if (Number && Site.Arguments[*Number].Task)
    S.add({FactKind::Prepared, Subject});
}

/// Moves the work to the pool among the arguments of \p Site. To await work on
/// an executor of unknown kind has no other point.
void Interpreter::enterExecutor(State &S, const Call &Site,
                                bool IsAwaited) const {
  if (llvm::any_of(Site.Arguments, [&](const Argument &Each) {
        return Each.Executor == TypeRole::Pool ||
               (Each.Executor == TypeRole::AnyExecutor && IsAwaited &&
                Site.role() != FunctionRole::Operation);
      })) {
    S.add({FactKind::Offloaded, worker()});
    S.add({FactKind::Resumed, Nowhere});
  }
}

/// A change to \p Object may complete the futures that it gave out.
void Interpreter::prepare(State &S, Place Object) {
  for (const Fact &Task : Facts(S.factsOf(FactKind::Task)))
    if (Object && S.resolve(Task.At.index(0).deref()) == Object)
      S.add({FactKind::Prepared, Task.At});
}

/// Whether other tasks share the thread of \p Graph. A coroutine that only
/// yields, and that no model knows, runs on its caller's.
static bool isAsynchronous(const Function &Graph, const Summary &Solved) {
  if (Graph.Yields && !(Graph.Task && Graph.Task->Entry))
    return llvm::any_of(Graph.Awaits, [](const Await &Each) {
      return !Each.IsYield && Each.MaySuspend;
    });
  return Graph.Task || Solved.Suspends;
}

void judgeBlocking(const Function &Graph, Summary &Solved) {
  // One path to each blocking call is enough for the callers.
  std::set<Trail> Seen;
  std::erase_if(Solved.Does, [&](const Effect &Done) {
    if (Done.Kind != EffectKind::Block)
      return false;
    // A library may run its callable on a fiber, where only its own waits
    // yield.
    const bool MayYield = Graph.IsRoutine && Done.Where.last().call()->role() !=
                                                 FunctionRole::Blocks;
    if (Graph.IsCoroutine && !MayYield && isAsynchronous(Graph, Solved))
      Solved.Hazards.insert({HazardKind::BlockedThread, Done.Where});
    return Graph.IsCoroutine || !Seen.insert(Done.Where.last()).second;
  });
}

} // namespace awaitlint
