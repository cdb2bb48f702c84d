//===--- Endings.cpp - What ends a task, or bars the next -----------------===//

#include "checks/rules/spawn/Endings.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace awaitlint {

bool changesOwnCondition(Effects &All, Point Branch) {
  const Condition On = All.Values.conditionOf(*Sources::testOf(Branch));
  // A whole object, such as `*this`, is changed by nearly anything.
  const auto IsState = [](Place At) {
    return At && !At.isInFrame() && (At.parent() || At.hasGlobalRoot());
  };
  Places Tested = llvm::filter_to_vector<4>(On.Gauges, IsState);
  llvm::copy_if(On.Consulted, std::back_inserter(Tested), IsState);
  if (Tested.empty())
    return false;
  return llvm::any_of(All.Writes.within(*Branch.In, Branch.In->whole()),
                      [&](const Occurrence &Write) {
                        return !(Write.IsInTask && Write.IsLate) &&
                               IsState(Write.Object) &&
                               llvm::any_of(Tested, [&](Place Each) {
                                 return Each.overlaps(Write.Object);
                               });
                      });
}

bool isEndedByRound(const Cycle &Round, llvm::ArrayRef<Effect> Task,
                    llvm::ArrayRef<Closing> Closes) {
  const auto IsClosed = [&](const Effect &Step) {
    if (!Round.outlivesRound(Step.Object))
      return llvm::any_of(Closes, [&](const Closing &Each) {
        return Step.Object.isWithin(Each.Object) &&
               (Each.At > Round.Spawn ||
                (Each.At == Round.Spawn && Each.IsLate)) &&
               Round.passesEachRound(Each.At);
      });
    return entryOf(Step).Sleeps && !Step.IsLate &&
           (llvm::any_of(Closes,
                         [&](const Closing &Each) {
                           return Each.Object == Step.Object;
                         }) ||
            llvm::any_of(Task, [&](const Effect &Each) {
              return Each.kind() == EffectKind::Close &&
                     Each.Object == Step.Object;
            }));
  };
  return llvm::any_of(Task, [&](const Effect &Step) {
    return Step.kind() == EffectKind::Operation && Step.Object &&
           IsClosed(Step);
  });
}

} // namespace awaitlint
