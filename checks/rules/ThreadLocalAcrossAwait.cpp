//===--- ThreadLocalAcrossAwait.cpp - Another thread's storage ------------===//

#include "checks/core/Property.h"
#include "checks/rules/Rules.h"

namespace awaitlint {

using namespace action;

namespace {

struct LocalPointer {
  Place Pointer;
  /// The `thread_local` variable that it leads into.
  Place Storage;
  /// The task has been suspended since it was made.
  bool IsStale = false;
  auto operator<=>(const LocalPointer &) const = default;
};

class LocalPointers final : public Property<LocalPointer> {
public:
  explicit LocalPointers(Core &Facts)
      : Property(Facts, {.Births = kindsOf<Address>(),
                         .Changes = kindsOf<Use, Copy, Move, End>()}) {}

private:
  void begin(Point At, Output &Out) override {
    const Address &Taken = *At.as<Address>();
    if (Taken.Target.isThreadLocal() && !Taken.Dest.hasGlobalRoot())
      Out.add({Taken.Dest, Taken.Target.root()});
  }
  void transfer(Point At, LocalPointer Now, Output &Out) override;
};

} // namespace

static bool mayChangeThread(Point At) {
  const std::optional<TaskTraits> &Task = At.function().Task;
  return !Task || !Task->IsSharded;
}

void LocalPointers::transfer(Point At, LocalPointer Now, Output &Out) {
  if (const auto *Used = At.as<Use>();
      Used && Used->Pointer == Now.Pointer && Now.IsStale)
    return Out.report(Now);
  if (!Now.IsStale && At.suspendsAround(Now.Pointer) && mayChangeThread(At)) {
    Now.IsStale = true;
    Out.noteMilestone();
  }
  if (const auto *Copied = At.as<Copy>();
      Copied && Now.Pointer.isWithin(Copied->Source) &&
      !Copied->Dest.hasGlobalRoot())
    Out.add({Now.Pointer.rebase(Copied->Source, Copied->Dest), Now.Storage,
             Now.IsStale});
  Now.Pointer = followValue(Now.Pointer, At.action());
  if (!Now.Pointer.hasGlobalRoot())
    Out.add(Now);
}

using StaleUse = LocalPointers::Hazard;

/// One finding stands for all the later uses of the same storage.
static bool alwaysFollows(const StaleUse &Later, const StaleUse &Earlier) {
  const Point First = Earlier.Where.top();
  const Point Second = Later.Where.top();
  return Earlier.Born.Storage == Later.Born.Storage && First.In == Second.In &&
         First.Id < Second.Id &&
         !First.In->reachableFrom(
             Later.Milestone.top().Id,
             [&](NodeId Id) { return Id == First.Id; })[Second.Id] &&
         Later.Milestone.top() != Second;
}

static Finding describe(const StaleUse &Found) {
  const Trail At = Found.Where.trail().asWritten();
  const Point Suspension = Found.Milestone.leaf();
  const bool IsHanded = &Suspension.event() == &Found.Where.leaf().event();
  Finding Result(
      At, (IsHanded || At.next()
               ? "the awaited work uses"
               : quoted(Found.spell(&LocalPointer::Pointer), "this") +
                     " refers to") +
              " thread-local '" + Found.Born.Storage.name().str() +
              "' after a suspension, when another task or thread may have it");
  if (At.next())
    Result.note(At, "it is used here");
  if (!IsHanded)
    Result.note(Suspension.event().Loc, "the coroutine suspends here");
  Result.advise(
      {}, "copy what is needed into the coroutine's frame before it suspends");
  return Result;
}

Findings checkThreadLocalAcrossAwait(Core &Facts) {
  LocalPointers Pointers(Facts);
  Findings Found;
  for (const Flow *Each : Facts.ownFlows()) {
    const std::vector<StaleUse> &Uses = Pointers.hazardsOf(*Each);
    for (const StaleUse &Use : Uses)
      if (llvm::none_of(Uses, [&](const StaleUse &Other) {
            return alwaysFollows(Use, Other);
          }))
        Found.push_back(describe(Use));
  }
  return Found;
}

} // namespace awaitlint
