//===--- CallWithoutReady.cpp - A service that isn't ready ----------------===//

#include "checks/core/Attribution.h"
#include "checks/core/Occurrences.h"
#include "checks/core/Property.h"
#include "checks/rules/Advice.h"
#include "checks/rules/Rules.h"

namespace awaitlint {

using namespace action;

namespace {

/// In the order in which they are shown. A service that is Ready is harmless,
/// but its copies are not.
enum class Stage : uint8_t { Copied, Fresh, Called, Ready };

struct Service {
  Place Object;
  Stage Now = Stage::Fresh;
  auto operator<=>(const Service &) const = default;
};

class Services final : public Property<Service> {
public:
  explicit Services(Core &Facts)
      : Property(Facts,
                 {.Births = kindsOf<Enter, Apply>(),
                  .Changes = kindsOf<Apply, External, Copy, Move, Forget>(),
                  .EntersTasks = true}),
        Uses(Facts, kindsOf<Apply>(),
             [](Point At, Occurrences::List &Found) {
               for (const FunctionRole Role :
                    {FunctionRole::Call, FunctionRole::Ready})
                 if (const Apply *Done = At.applies(Role))
                   Found.push_back({CallPath(At),
                                    Done->Subject,
                                    {},
                                    static_cast<uintptr_t>(Role)});
             },
             {.KeepsNameless = true, .EntersTasks = true}) {}

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, Service Each, Output &Out) override;
  bool mayBeReadied(Point At, Place Object);

  Occurrences Uses;
};

} // namespace

/// Two elements of a container, or two results of a call, may be one object.
static bool isNameless(Place Object) {
  return Object.hasRoot(PathStep::Local) && Object.root().name().empty() &&
         Object.derefs() != 0;
}

void Services::begin(Point At, Output &Out) {
  if (const Apply *Done = At.applies(FunctionRole::Call);
      Done && !isNameless(Done->Subject))
    Out.add({Done->Subject, Stage::Called});
  if (const Apply *Done = At.applies(FunctionRole::Ready))
    Out.add({Done->Subject, Stage::Ready});
  if (!At.is<Enter>())
    return;
  std::set<Place> Seen;
  for (const Place Member : At.function().Readied)
    Seen.insert(At.In->onEntry(Member, Facts.places()));
  for (const Occurrence &Each : Uses.within(*At.In, At.In->whole()))
    if (entryOf(Each).Role == FunctionRole::Call && !isNameless(Each.Object) &&
        Seen.insert(Each.Object).second)
      Out.add({Each.Object});
}

bool Services::mayBeReadied(Point At, Place Object) {
  if (const Apply *Done = At.applies(FunctionRole::Ready))
    return Object.isWithin(Done->Subject);
  if (const auto *Moved = At.as<Move>())
    return Object.isWithin(Moved->Dest);
  if (const auto *Call = At.as<Invoke>())
    return Object.isWithin(Call->Names->Dest) &&
           llvm::any_of(Uses.at(At), [](const Occurrence &Each) {
             return entryOf(Each).Role == FunctionRole::Ready;
           });
  const auto *Call = At.as<External>();
  return Call && Call->IsHidden && !(At.site() && At.site()->Task) &&
         llvm::any_of(Call->Arguments, [&](const Passed &Each) {
           return Each.mayChange() && Each.Formal->Role == TypeRole::None &&
                  Object.isWithin(Each.Object);
         });
}

void Services::transfer(Point At, Service Each, Output &Out) {
  if (const Apply *Done = At.applies(FunctionRole::Call);
      Done && Done->Subject == Each.Object) {
    if (Each.Now != Stage::Ready)
      Out.report(Each);
    return;
  }
  if (Each.Now != Stage::Ready && mayBeReadied(At, Each.Object))
    return;
  // Each caller makes its own assumption.
  if (At.is<Exit>() && Each.Now == Stage::Fresh && Out.birth())
    return;
  if (const auto *Copied = At.as<Copy>();
      Copied && Copied->Source == Each.Object && Each.Now == Stage::Ready) {
    Out.add({Copied->Dest, Stage::Copied});
    Out.noteMilestone();
  }
  const auto *Ended = At.as<End>();
  if (Ended && Ended->Whole && Ended->How != Ending::Scope &&
      Each.Object.isWithin(Ended->Whole))
    return Out.add(
        {Each.Now == Stage::Ready ? Place() : Each.Object, Stage::Fresh});
  if (!Ended || !At.In->isBeforeDeclaration(Each.Object, At.Id))
    Each.Object = followValue(Each.Object, At.action());
  Out.add(Each);
}

using UnreadyCall = Services::Hazard;

static Finding describe(const UnreadyCall &Found) {
  const Trail At = Found.Where.trail().asWritten();
  const Stage Now = Found.Reported.Now;
  Finding Result(
      At, quoted(Found.spell(&Service::Object), "this service") +
              (Now == Stage::Called
                   ? " is called again with no new wait for readiness"
                   : " is called with no successful wait for readiness") +
              ", so no capacity is reserved for the request");
  Result.Rank = static_cast<unsigned>(Now);
  if (At.next())
    Result.note(At, "it is called here");
  if (Now == Stage::Copied)
    Result.note(Found.Milestone.trail(),
                "it is copied here, and a copy inherits no readiness");
  else if (Now == Stage::Called && !Result.noteLoop(Found.Birth.trail(), At))
    Result.note(Found.Birth.trail(), "the call before it is here");
  Result.advise(pickAdvice(At.last().call()->Entry->Advices),
                "before each call, wait until that same object is ready");
  return Result;
}

/// Whether a caller can rule \p Found out by what it does first.
static bool isPresumed(const UnreadyCall &Found) {
  return Found.Reported.Now == Stage::Fresh && Found.Birth.leaf().is<Enter>() &&
         !Found.Born.Object.hasRoot(PathStep::Local);
}

Findings checkCallWithoutReady(Core &Facts) {
  Services Tracked(Facts);
  const auto HazardsAt = [&](const CallPath &Path) {
    return llvm::make_filter_range(Tracked.hazardsOf(*Path.top().In),
                                   [=](const UnreadyCall &Each) {
                                     return Each.Where.top() == Path.top() &&
                                            Each.Where.leaf() == Path.leaf();
                                   });
  };
  std::vector<CallPath> Calls;
  for (const Flow *Each : Facts.flows())
    for (const UnreadyCall &Found : Tracked.hazardsOf(*Each))
      if (!Found.Where.inner())
        Calls.push_back(Found.Where);

  Findings Found;
  for (const CallPath &Path :
       attribute(Facts, Calls, [&](const CallPath &Path) {
         const auto Here = HazardsAt(Path);
         if (Path.inner() &&
             Path.top().as<Invoke>()->When == Occasion::Callback)
           return Stance::Spawns;
         if (Here.empty())
           return Stance::RulesOut;
         if (!llvm::all_of(Here, isPresumed))
           return Stance::Settles;
         return Path.top().node().TaskDepth == 0 ? Stance::LeavesOpen
                                                 : Stance::Spawns;
       }))
    for (const UnreadyCall &Each : HazardsAt(Path))
      Found.push_back(describe(Each));
  return Found;
}

} // namespace awaitlint
