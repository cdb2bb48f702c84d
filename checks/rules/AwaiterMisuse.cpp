//===--- AwaiterMisuse.cpp - An awaiter outlives its resumption -----------===//

#include "checks/core/Concurrency.h"
#include "checks/core/Property.h"
#include "checks/rules/Rules.h"

namespace awaitlint {

using namespace action;

/// Through how many helpers and queues a callback is followed to the
/// resumption.
static constexpr unsigned MaxRelays = 2;

namespace {

enum class Custody : uint8_t {
  /// Only this thread can resume the coroutine.
  Own,
  /// Another can, once the thread lock in Holder is released.
  Locked,
  Gone,
};

struct Suspended {
  /// The awaiter, which lies in the coroutine's frame.
  Place Awaiter;
  /// A copy of the handle or, once that is Locked, the lock.
  Place Holder;
  Custody Now = Custody::Own;
  auto operator<=>(const Suspended &) const = default;
};

class Handles final : public Property<Suspended> {
public:
  explicit Handles(Core &Facts)
      : Property(
            Facts,
            {.Births = kindsOf<Enter>(),
             .Changes = kindsOf<Use, Copy, Move, Store, External, Apply>()}) {}

private:
  void begin(Point At, Output &Out) override {
    const Function &Graph = At.function();
    if (Graph.Name == "await_suspend" && Graph.Params.size() == 2 &&
        Graph.Class != 0 && !Graph.IsInDependency)
      Out.add({Facts.places().root(PathStep::Outer, 0),
               Facts.places().root(PathStep::Param, 1)});
  }
  void transfer(Point At, Suspended Mark, Output &Out) override;
  void followHandle(Point At, Suspended Mark, Output &Out);
};

} // namespace

/// Whether every run of the callback at \p Call resumes a coroutine. One that
/// decides whether to has a handshake with the awaiter.
static bool alwaysResumes(const Flow &Callback, unsigned Depth = 0) {
  const auto Resumes = [&](NodeId Id) {
    const Point At{&Callback, Id};
    const auto *Call = At.as<Invoke>();
    return At.applies(FunctionRole::Resume) ||
           (Call && Depth != MaxRelays &&
            alwaysResumes(*Call->Callee, Depth + 1));
  };
  const llvm::BitVector Avoids = Callback.reachableFrom(0, Resumes);
  return llvm::any_of(llvm::seq(Callback.whole().End), Resumes) &&
         llvm::none_of(Avoids.set_bits(), [&](NodeId Id) {
           const auto *Left = Point{&Callback, Id}.as<Exit>();
           return Left && !Left->Throws;
         });
}

/// Whether \p At gives the handle of \p Mark to what may resume it at once.
static bool handsOver(Point At, const Suspended &Mark) {
  const Place Holder = Mark.Holder;
  if (const auto *Started = At.as<Start>())
    return Started->HasOwnThread && Holder.isInFrame() &&
           llvm::any_of(At.In->points(Started->Body), [](Point Each) {
             return Each.is<Invoke>() &&
                    alwaysResumes(*Each.as<Invoke>()->Callee);
           });
  const CallSite *Site = At.site();
  if (const auto *Call = At.as<External>())
    return Call->IsHidden && !Call->IsDestructor &&
           llvm::any_of(Call->Arguments.drop_front(), [&](const Passed &Each) {
             // An awaiter that has stored the handle stands for it.
             return Each.Value == Holder || (Holder.isWithin(Mark.Awaiter) &&
                                             Each.Object == Mark.Awaiter);
           });
  const auto *Call = At.as<Invoke>();
  if (!Call || Call->When != Occasion::Callback || !Site ||
      !alwaysResumes(*Call->Callee))
    return false;
  // A call that gives back more than a flag has only registered its callback,
  // unless it makes a thread.
  const auto *Made = At.event().as<event::Call>();
  return Site->StartsThread ||
         (Made && (!Made->Dest || Made->Type == Shape::Scalar) &&
          (Site->Body == Visibility::Hidden ||
           Site->role() == FunctionRole::Operation));
}

/// Whether \p At puts the handle of \p Mark where another thread may look.
static bool queues(Point At, const Suspended &Mark) {
  if (const auto *Stored = At.as<Store>())
    return Mark.Holder.isWithin(Stored->Item) && !Stored->Container.isInFrame();
  const auto *Moved = At.as<Move>();
  return Moved && Mark.Holder == Moved->Source && !Moved->Dest.isInFrame() &&
         !Moved->Dest.hasRoot(PathStep::Result) &&
         Moved->Dest.wholeObject() != Mark.Awaiter.wholeObject() &&
         threadLockAt(At);
}

void Handles::followHandle(Point At, Suspended Mark, Output &Out) {
  const Apply *Resumed = At.applies(FunctionRole::Resume);
  const bool IsResumed = Resumed && Resumed->Subject == Mark.Holder;
  const bool IsHanded = IsResumed || handsOver(At, Mark);
  // Another thread finds the handle in a queue as soon as it gets the lock.
  const bool IsQueued = queues(At, Mark);
  if (IsHanded || IsQueued) {
    const Place Lock = IsResumed ? Place() : threadLockAt(At);
    if (Lock || IsHanded) {
      Out.noteMilestone();
      Out.add({Mark.Awaiter, Lock ? Lock : Facts.nowhere(),
               Lock ? Custody::Locked : Custody::Gone});
    }
    return;
  }
  // What a registered callback does with its copy happens at another time.
  if (const auto *Call = At.as<Invoke>(); Call &&
                                          Call->When == Occasion::Callback &&
                                          Call->Names->passes(Mark.Holder))
    return;
  if (const auto *Copied = At.as<Copy>();
      Copied && Mark.Holder.isWithin(Copied->Source))
    Out.add({Mark.Awaiter, Mark.Holder.rebase(Copied->Source, Copied->Dest)});
  // A pointer to an awaiter that has stored the handle stands for it.
  if (const auto *Copied = At.as<Copy>();
      Copied && Out.birth() && Mark.Holder.isWithin(Mark.Awaiter) &&
      Mark.Holder.derefs() == Mark.Awaiter.derefs() &&
      Copied->Source == Facts.places().root(PathStep::Param, 0))
    Out.add({Mark.Awaiter, Copied->Dest});
  if (const Place Holder = followValue(Mark.Holder, At.action()))
    Out.add({Mark.Awaiter, Holder});
}

void Handles::transfer(Point At, Suspended Mark, Output &Out) {
  if (At.is<Exit>() && Out.birth())
    return;
  if (Mark.Now == Custody::Own)
    return followHandle(At, Mark, Out);
  if (Mark.Now == Custody::Locked) {
    const auto *Unlocked = At.as<Lock>();
    if ((Unlocked && Unlocked->Holder == Mark.Holder) ||
        !followValue(Mark.Holder, At.action()))
      Mark = {Mark.Awaiter, Facts.nowhere(), Custody::Gone};
    return Out.add(Mark);
  }
  // The code may ask whether the handle was taken, or who is to resume.
  if (At.is<Raise>() ||
      (At.site() && At.site()->role() == FunctionRole::Spins) ||
      (At.is<Test>() && At.as<Test>()->Left.isInFrame()))
    return;
  const auto *Used = At.as<Use>();
  // A list knows which of its awaiters have left it.
  const bool IsThroughList = Used && Used->Pointer && At.site() &&
                             At.site()->Body == Visibility::Hidden &&
                             !Used->Pointer.isInFrame();
  const bool UsesAwaiter = Used && !IsThroughList &&
                           Used->Object.isWithin(Mark.Awaiter) &&
                           Used->Object.derefs() == Mark.Awaiter.derefs();
  const bool UsesFrame =
      Used && Out.birth() && At.site() && !At.site()->Entry &&
      Used->Object == Facts.places().root(PathStep::Param, 1);
  if (UsesAwaiter || UsesFrame)
    Out.report(Mark);
  // A use in a callback is in time, and `await_suspend` goes on after it.
  if (!(UsesAwaiter || UsesFrame) || !Out.birth())
    Out.add(Mark);
}

Findings checkAwaiterMisuse(Core &Facts) {
  Findings Found;
  llvm::DenseSet<const Node *> Seen;
  for (const Handles::Hazard &Each : Handles(Facts).hazards()) {
    if (!Each.Milestone || !Seen.insert(&Each.Milestone.top().node()).second)
      continue;
    const Trail At = Each.Where.trail();
    const bool IsResumed =
        Each.Milestone.leaf().applies(FunctionRole::Resume) != nullptr;
    Finding &Result = Found.emplace_back(
        At, "'await_suspend' uses the awaiter or its frame after the coroutine "
            "may have resumed and destroyed it");
    if (At.next())
      Result.note(At, "it is used here");
    Result.note(Each.Milestone.trail(),
                IsResumed ? "the coroutine is resumed here"
                          : "from here on, another thread may resume it");
    Result.advise({}, "hand the handle over last, or copy what is needed into "
                      "locals first");
  }
  return Found;
}

} // namespace awaitlint
