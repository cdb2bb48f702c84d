//===--- Effects.cpp - What a loop and its tasks do -----------------------===//

#include "checks/rules/spawn/Effects.h"

namespace awaitlint {

using namespace action;

EffectKind Effect::kind() const {
  const Point Leaf = Path.leaf();
  return Leaf.is<action::Operation>()        ? EffectKind::Operation
         : Leaf.applies(FunctionRole::Close) ? EffectKind::Close
         : Leaf.is<Wait, Apply>()            ? EffectKind::Wait
         : Leaf.is<Step, Store>()            ? EffectKind::Step
         : Leaf.is<End>()                    ? EffectKind::Reset
         : Leaf.is<External>()               ? EffectKind::Touch
         : Leaf.is<Reap>()                   ? EffectKind::Reap
         : Leaf.is<Take>()                   ? EffectKind::Take
                                             : EffectKind::Give;
}

int64_t Effect::direction() const {
  return Path.leaf().is<Store>() ? 1 : as<Step>().By;
}

Unit Effect::unit() const {
  return Path.leaf().is<Take>() ? as<Take>().What : as<Give>().What;
}

/// Only a status is ever ignored: a call that gives an object is made for that.
static bool usesAnswer(Point Call) {
  const External &Done = *Call.as<External>();
  return Call.In->isLiveAfter(Done.Dest, Call.Id) ||
         (Done.Dest && !Done.Dest.root().name().empty() &&
          Done.Type != Shape::Scalar && Done.Type != Shape::Count);
}

bool Effect::isQuery() const { return usesAnswer(Path.leaf()); }

static void selectWrite(Point At, Occurrences::List &Found) {
  const auto Add = [&](Place Object) {
    if (Object && !Object.isInFrame())
      Found.push_back({CallPath(At), Object});
  };
  if (const auto *Ended = At.as<End>())
    Add(Ended->Whole);
  else if (const auto *Stored = At.as<Store>())
    Add(Stored->Container);
  else if (const auto *Moved = At.as<Move>())
    Add(Moved->Source);
  else if (const Passed &Object = At.as<External>()->Arguments.front();
           Object.mayChange() && !usesAnswer(At))
    Add(Object.Object);
}

static void selectChange(Point At, Occurrences::List &Found) {
  const auto Add = [&](Place Object, auto... Details) {
    Found.push_back({CallPath(At),
                     Object,
                     {},
                     llvm::hash_combine(At.action().index(), Details...)});
  };
  if (const auto *Done = At.as<action::Operation>();
      Done && (Done->Waits || Done->Entry->Synchronous || Done->Entry->Sleeps))
    Add(Done->Object, Done->Entry);
  if (const auto *Waited = At.as<Wait>())
    Add(Waited->Subject, bool(Waited->Dest));
  if (const auto *Done = At.as<Apply>();
      Done && (At.applies(FunctionRole::Close) ||
               (Done->Site->Entry->Blocks && Done->Site->subject() == 0U &&
                Done->Site->role() != FunctionRole::Operation)))
    Add(Done->Subject, Done->Site->role());
  if (const auto *Stepped = At.as<Step>(); Stepped && Stepped->Counter)
    Add(Stepped->Counter, Stepped->By > 0, Stepped->By < 0, Stepped->IsNumber);
  if (const auto *Stored = At.as<Store>(); Stored && Stored->Container)
    Add(Stored->Container);
  if (const auto *Ended = At.as<End>(); Ended && Ended->How == Ending::Reset)
    Add(Ended->Whole);
  if (const auto *Reaped = At.as<Reap>())
    Add(Reaped->Group, Reaped->Waits, bool(Reaped->Group));
  // An attempt whose answer is ignored holds nothing back.
  if (const auto *Took = At.as<Take>();
      Took && (!Took->Answer || At.In->isLiveAfter(Took->Answer, At.Id)))
    Add(Took->Pool, Took->What);
  if (const auto *Given = At.as<Give>())
    Add(Given->Pool, Given->What);
  if (const auto *Call = At.as<External>(); Call && Call->IsHidden)
    for (const Passed &Each : Call->Arguments)
      if (Each.mayChange()) {
        Add(Each.Object, usesAnswer(At));
        for (const Place Part : Each.Reach.drop_front())
          Add(Part, usesAnswer(At));
      }
}

bool waitsIn(const Flow &In, const llvm::BitVector &Nodes) {
  return llvm::any_of(Nodes.set_bits(), [&](NodeId Id) {
    const Point At{&In, Id};
    const auto *Done = At.as<Apply>();
    return At.suspends() || (Done && Done->Site->Entry->Blocks);
  });
}

Effects::Effects(Core &Facts)
    : Values(Facts),
      Changes(Facts,
              kindsOf<action::Operation, Wait, Apply, Step, Store, End, Reap,
                      Take, Give, External>(),
              selectChange, {.KeepsNameless = true, .EntersTasks = true}),
      Writes(Facts, kindsOf<End, Store, Move, External>(), selectWrite,
             {.EntersTasks = true}),
      WaitingTests(
          Facts, kindsOf<Branch>(),
          [this, &Facts](Point At, Occurrences::List &Found) {
            const std::optional<Point> Test = Sources::testOf(At);
            if (!Test || !At.In->Outside.Suspends || At.isInRangeCondition())
              return;
            const Condition On = Values.conditionOf(*Test);
            if (llvm::none_of(
                    llvm::concat<const Place>(On.Gauges, On.Consulted),
                    isInInterface) ||
                !waitsIn(*At.In, Facts.controlOf(*At.In).decidedBy(At.Id)))
              return;
            for (const Place Gauge :
                 llvm::concat<const Place>(On.Gauges, On.Consulted))
              Found.push_back({CallPath(At), Gauge, {}, On.IsOrdered});
          }) {}

} // namespace awaitlint
