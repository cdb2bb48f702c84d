//===--- Rounds.cpp - The rounds of a loop that may spin ------------------===//

#include "checks/rules/busy/Rounds.h"

namespace awaitlint {

using namespace action;

const Loop *loopOf(const CallPath &Birth) {
  const Point At = Birth.top();
  if (const auto *Back = At.as<Repeat>())
    return &At.function().Loops[Back->Loop];
  return At.loop();
}

bool repeats(Point At, const Loop &Round) {
  return At.is<Repeat>() &&
         &At.function().Loops[At.as<Repeat>()->Loop] == &Round;
}

bool makesProgress(Point At, const Loop *Round) {
  const auto Lasts = [&](Place Each) {
    return Each && !Each.hasRoot(PathStep::Result) &&
           !(Each.isInFrame() &&
             (!Round || (Each.hasRoot(PathStep::Local) &&
                         Each.root().number() >= Round->FirstLocal)));
  };
  if (const auto *Call = At.as<External>()) {
    // A function with no object may read a clock, or take from anywhere.
    const Passed &Object = Call->Arguments.front();
    const bool IsCallback = At.site() && At.site()->Body == Visibility::Visible;
    return (Call->Dest && !Object.Value) ||
           (Call->IsHidden && (!Call->Dest || IsCallback)) ||
           llvm::any_of(Call->Arguments, [&](const Passed &Each) {
             return Each.mayChange() && llvm::any_of(Each.Reach, Lasts);
           });
  }
  if (const auto *Done = At.as<Apply>())
    return Done->Site->Entry->Blocks || Done->Site->Entry->Takes == Unit::None;
  if (const auto *Ended = At.as<End>())
    return Ended->How >= Ending::Value && Lasts(Ended->Whole);
  if (const auto *Stepped = At.as<Step>())
    return Lasts(Stepped->Counter);
  if (const auto *Moved = At.as<Move>())
    return Lasts(Moved->Source) || Lasts(Moved->Dest);
  return At.is<Store, Start, Reap, Forget, Raise, Lock>();
}

bool isBounded(const Flow &In, const Loop &Round) {
  return llvm::any_of(In.points(), [&](Point Change) {
    const auto *Stepped = Change.as<Step>();
    const auto *Ended = Change.as<End>();
    const Place Changed = Stepped ? Stepped->Counter
                          : Ended && Ended->How >= Ending::Value ? Ended->Whole
                                                                 : Place();
    return Changed && Round.Whole.contains(Change.node().Event) &&
           llvm::any_of(In.points(), [&](Point At) {
             return Round.Condition.contains(At.node().Event) &&
                    At.is<Test, Measure>() && mentions(At.action(), Changed);
           });
  });
}

} // namespace awaitlint
