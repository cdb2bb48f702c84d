//===--- WrongExecutor.cpp - A move that never happens --------------------===//

#include "checks/core/History.h"
#include "checks/rules/Advice.h"
#include "checks/rules/Rules.h"

namespace awaitlint {

using namespace action;

/// The argument to which the operation at \p At seems to move its coroutine.
static const Argument *targetOf(Point At) {
  const auto *Step = At.as<Operation>();
  if (!Step || !Step->Waits || !At.function().IsCoroutine ||
      At.node().TaskDepth != 0)
    return nullptr;
  const CallSite &Site = *At.site();
  const std::optional<TaskTraits> &Task = At.function().Task;
  std::optional<unsigned> Number = Site.numberOf(Step->Entry->Bypasses);
  if (!Number && Task && Task->IsSticky && !Step->Entry->Sleeps &&
      Step->Entry->Grade == CancelGrade::Stateless)
    Number = Site.subject();
  const Argument *Target = Number ? &Site.Arguments[*Number] : nullptr;
  // An executor of any other kind is mostly the coroutine's own.
  return Target && (Target->Executor == TypeRole::Pool ||
                    Target->Role == TypeRole::Strand)
             ? Target
             : nullptr;
}

/// Finds an executor that was made from the result of an await, as one is from
/// the coroutine's own.
static void askForOrigin(Point At, Question Asked, History::Reply &Out) {
  const Place Object = Asked.About;
  const auto *Moved = At.as<Move>();
  const auto *Copied = At.as<Copy>();
  if (Moved && Object.isWithin(Moved->Dest))
    return Out.Earlier.push_back({Moved->Source});
  if (Copied && Object.isWithin(Copied->Dest))
    return Out.Earlier.push_back({Copied->Source});
  if (const auto *Call = At.as<External>();
      Call && Object.isWithin(Call->Dest)) {
    for (const Passed &Each : Call->Arguments)
      Out.Earlier.push_back({Each.Object});
    return;
  }
  if (llvm::any_of(At.function().Events, [&](const Event &Each) {
        return Each.as<event::Await>() &&
               Each.as<event::Await>()->Dest == Object;
      }))
    return Out.Found.push_back(Asked);
  Out.Earlier.push_back(Asked);
}

/// Whether a spawn in sight runs \p In on \p Executor.
static bool isSpawnedOn(Core &Facts, const Flow &In, Place Executor,
                        unsigned Depth = 3) {
  return Depth != 0 && llvm::any_of(Facts.callersOf(In), [&](Point Call) {
           const Place Outside = Call.as<Invoke>()->Names->toCaller(Executor);
           if (Call.node().TaskDepth == 0)
             return isSpawnedOn(Facts, *Call.In, Outside, Depth - 1);
           const auto *Spawn = Call.event().as<event::Call>();
           if (!Spawn)
             return false;
           const CallSite &Site = Call.function().Calls[Spawn->Site];
           // A strand is copied as it is passed, so its type tells more than
           // its name.
           return Site.role() == FunctionRole::Spawn &&
                  Site.Arguments.size() > 1 &&
                  (Site.Arguments[1].Role == TypeRole::Strand ||
                   (Outside && Call.In->onEntry(Site.Arguments[1].At,
                                                Facts.places()) == Outside) ||
                   (Outside && Site.Arguments[1].At == Outside));
         });
}

/// Whether the function itself goes on to block its thread. That call has a
/// finding of its own, which stands for the move that it needed.
static bool leadsToBlockingCall(Point At) {
  const auto Waits = [&](NodeId Id) { return Point{At.In, Id}.is<Await>(); };
  return llvm::any_of(At.In->reachableFrom(At.Id, Waits).set_bits(),
                      [&](NodeId Id) {
                        const auto *Done = Point{At.In, Id}.as<Apply>();
                        return Done && Done->Site->Entry->Blocks;
                      });
}

/// Whether the await at \p At is all that a loop does, which then polls.
static bool onlyYields(Point At) {
  const Function &Graph = At.function();
  const unsigned Index = At.node().Event;
  const Loop *Round = Graph.loopAround(Index, Index);
  return Round && Round->Condition.Begin != Round->Condition.End &&
         llvm::none_of(llvm::seq(Round->Condition.End, Round->Whole.End),
                       [&](unsigned Other) {
                         const Event &Each = Graph.Events[Other];
                         return !Each.as<event::EndScope>() &&
                                !Each.as<event::Repeat>() &&
                                !Graph.areInOneStatement(Other, Index);
                       });
}

Findings checkWrongExecutor(Core &Facts) {
  History Origins(Facts, kindsOf<Move, Copy, External>(), askForOrigin);
  Findings Found;
  for (const Flow *In : Facts.ownFlows())
    for (const Point At : In->points()) {
      const Argument *Target = targetOf(At);
      if (!Target || leadsToBlockingCall(At) || onlyYields(At))
        continue;
      const Place Executor = In->onEntry(Target->At, Facts.places());
      if (!Origins.before(At, {Executor}).Found.empty() ||
          isSpawnedOn(Facts, *In, Executor))
        continue;
      const bool IsStrand = Target->Role == TypeRole::Strand;
      Finding &Result = Found.emplace_back(
          Facts.All.trails().get(In->Graph, At.node().Event, At.event().Loc),
          "the coroutine resumes on its own executor after this await, not "
          "on " +
              quoted(In->Graph.spell(Executor),
                     IsStrand ? "the strand" : "the pool"));
      // One that wraps the coroutine's executor resumes it inline, which often
      // suffices.
      Result.IsRemark = IsStrand;
      Result.note(Target->Loc, "only the completion passes through here");
      Result.advise(pickAdvice(At.site()->Entry->Advices),
                    "start the work on that executor, and await it");
      Result.Fix = At.node().At.rewrite(RewriteKind::BindExecutor);
    }
  return Found;
}

} // namespace awaitlint
