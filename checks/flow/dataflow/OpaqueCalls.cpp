//===--- OpaqueCalls.cpp - Calls with no body and no entry ----------------===//

#include "checks/flow/dataflow/Interpreter.h"

namespace awaitlint {

static bool mayChange(const Argument &Passed) {
  if (Passed.Pointee == PathStep::Deref)
    return !Passed.IsPointeeConst;
  return Passed.At && Passed.How != Passing::ConstReference;
}

/// The tasks in \p Holder are about to be forgotten, and with them that some of
/// their references stand for copies.
static void forgetKeptArguments(State &S, Place Holder) {
  for (const Fact &Task : Facts(S.factsOf(FactKind::Task))) {
    const Call &Made = *Task.Origin.last().call();
    if (!Task.At.isWithin(Holder) || !Made.KeepsArguments || Made.Entry)
      continue;
    for (const auto &[Number, Passed] : llvm::enumerate(Made.Arguments))
      if (Passed.How != Passing::Value)
        S.erase(FactKind::Refers, Task.At.index(Number));
  }
}

void Interpreter::callOpaque(State &S, const Call &Site, Visibility Body,
                             Place Frame, Place Dest, Shape Type) {
  if (Body == Visibility::Skipped)
    return giveUp(S, Frame, Dest);
  const bool IsHidden = Body == Visibility::Hidden;
  accessPointees(S, Frame);
  if (Site.Task || Site.IsAwaitable) {
    release(S, Site, Body, Frame);
    return makeTask(
        S, Site, Frame, Dest, NoFunction,
        IsHidden || (Site.Task && Site.Task->Unlisted == UnlistedCall::Work));
  }

  const Scratch Mixed(*this);
  // The answer may be whether some work has ended.
  if (Type == Shape::Scalar)
    for (const Place Part : pointeesOf(S, Frame))
      Recent.push_back({EffectKind::Test, Part});

  for (const auto &[Number, Passed] : llvm::enumerate(Site.Arguments)) {
    derive(S, Mixed.At, Frame.index(Number),
           Type == Shape::Count ? Shape::Scalar : Type);
    // The answer may be whether a task has finished.
    const Place Object = objectOf(S, Site, Frame, Number);
    if (Passed.Task && Passed.How != Passing::Value)
      S.add({FactKind::Blurs, Dest, Object});
  }
  for (const auto &[Number, Passed] : llvm::enumerate(Site.Arguments))
    if (mayChange(Passed))
      for (Fact Taint : taintsOf(S, Mixed.At))
        if (Taint.is(FactKind::Taken) ||
            (Taint.is(FactKind::Awaited) && !IsHidden)) {
          Taint.At = objectOf(S, Site, Frame, Number);
          if (Taint.At != Taint.Target)
            S.add(Taint);
        }
  S.move(Mixed.At, Dest);
  if (IsHidden) {
    S.add({FactKind::Opaque, Dest});
    useArguments(S, Site, Frame, here());
  }
  release(S, Site, Body, Frame);
  takeHoldings(S, Site.Holds, here(), Nowhere);
  for (const Fact &Loss : S.factsOf(FactKind::Lost))
    if (Loss.Use && Loss.At.isWithin(Frame))
      reportLoss(Loss, Loss.Use);
  keepSharedPointees(S, Frame);
}

/// Stops tracking what the callee may have changed.
void Interpreter::release(State &S, const Call &Site, Visibility Body,
                          Place Frame) {
  const bool KeepsScalars = S.countMarks() != 0;
  for (const auto &[Number, Passed] : llvm::enumerate(Site.Arguments)) {
    const Place Object = objectOf(S, Site, Frame, Number);
    const Place Value =
        S.resolve(Passed.How == Passing::Value ? Frame.index(Number)
                                               : Frame.index(Number).deref());
    // It may ask whether a future is ready, or make it so.
    if (Passed.Task || (Body == Visibility::Hidden && mayChange(Passed) &&
                        Passed.Role == TypeRole::None && !Site.Task))
      S.add({FactKind::Prepared, Object});
    // A lazy member takes its share too late.
    if (Body == Visibility::Hidden ? Number != 0 || !Site.IsInert
                                   : Passed.Role == TypeRole::SharedPointer)
      retain(S, Object);
    if (Number == 0 && mayChange(Passed))
      prepare(S, Object);
    if (S.find(FactKind::Closure, Value))
      expectCallback(S, Value);
    else if (!mayChange(Passed) && Passed.How != Passing::MutableReference)
      continue;

    for (const Place Changed : {Object, Value}) {
      if (Changed == Value && Passed.How == Passing::ConstReference)
        continue;
      const bool IsTask = Passed.Task || Body == Visibility::Hidden;
      if (Body == Visibility::Hidden || Passed.How == Passing::Value)
        handOverLocks(S, Changed);
      if (IsTask)
        forgetKeptArguments(S, Changed);
      S.erase([&](const Fact &Each) {
        return IsTask && Each.At.isWithin(Changed) &&
               Each.is(FactKind::Task, FactKind::Consumed, FactKind::Orphan,
                       FactKind::Progress, FactKind::Spawned);
      });
      if (IsTask)
        unpark(S, Changed);
      if (Passed.Task)
        returnBorrows(S, Changed);
      if (Passed.Role == TypeRole::UniquePointer)
        S.erase(FactKind::Borrowed, Changed);
      if (Body == Visibility::Hidden)
        expectUnlock(S, Changed);
      if (Body == Visibility::Hidden && Passed.How != Passing::Value)
        S.erase([&](const Fact &Each) {
          return Each.is(FactKind::Permit) && Each.At == Changed;
        });
      S.eraseScalars([&](Place At) {
        return At == Changed || (!KeepsScalars && At.isWithin(Changed));
      });
    }
  }
  if (Body == Visibility::Hidden && !KeepsScalars)
    S.eraseScalars([](Place At) { return At.hasRoot(PathStep::Global); });
}

/// A function that is out of sight uses every object that it may change.
void Interpreter::useArguments(State &S, const Call &Site, Place Frame,
                               Trail Where) {
  for (const auto &[Number, Passed] : llvm::enumerate(Site.Arguments)) {
    const Place Object = objectOf(S, Site, Frame, Number);
    if (!mayChange(Passed))
      continue;
    for (const Place Part : withPointees(S, Object))
      record({EffectKind::Touch, Part, Part == Object ? int64_t(Number) : -1});
    for (Fact Loss : S.extract([&](const Fact &Each) {
           return Each.is(FactKind::Lost) && Each.At == Object;
         })) {
      // It may be a farewell before a close, unless it happens again.
      if (Loss.Use == Where)
        reportLoss(Loss, Where);
      if (!Loss.Use)
        Loss.Use = Where;
      S.add(Loss);
    }
  }
}

/// \p Closure may be run at any time: its spawns count, and so does its
/// clean-up.
void Interpreter::expectCallback(State &S, Place Closure) {
  const Outcomes Called =
      rehearse([&] { return callClosure(S, Closure, {}, here()); });
  for (const State &After : Called.Normal) {
    S.erase([&](const Fact &Each) {
      return Each.isMark() && !After.find(Each.Kind, Each.At);
    });
    for (const Fact &Started : After.factsOf(FactKind::Spawned))
      S.add(Started);
  }
  // What it awaits or tests is no part of this function's run.
  for (const Effect &Done : Called.Does) {
    if (Done.Task || Done.has(Effect::Decides) || Done.Kind == EffectKind::Step)
      record(Done);
    else if (Done.Kind == EffectKind::Reap)
      settleBorrows(S, Done);
  }
  share(S, Closure);
}

/// Lets other code reach what \p Holder points to, now or later.
void Interpreter::share(State &S, Place Holder) {
  for (const Place Part : pointeesOf(S, Holder)) {
    if (Part.isInFrame())
      S.add({FactKind::Shared, Part});
    S.eraseScalars([&](Place At) { return At == Part; });
    S.erase([&](const Fact &Each) {
      return Each.At == Part && Each.is(FactKind::Consumed, FactKind::Orphan);
    });
  }
}

/// Drops every verdict that a body which can't be followed might change.
void Interpreter::giveUp(State &S, Place Frame, Place Dest) {
  bool HasVerdict = false;
  S.erase([](const Fact &Each) {
    return Each.isMark() && Each.At.hasRoot(PathStep::Global);
  });
  for (const Place Part : withPointees(S, Frame)) {
    if (S.find(FactKind::Destructor, Part))
      handOverLocks(S, Part);
    HasVerdict |= S.any([&](const Fact &Each) {
      return Each.is(FactKind::Verdict, FactKind::Blurs) &&
             Each.At.isWithin(Part);
    });
    S.erase([&](const Fact &Each) {
      return Each.At.isWithin(Part) && (Each.isMark() || Each.isRunningWork() ||
                                        Each.is(FactKind::Unshared));
    });
    returnBorrows(S, Part);
    unpark(S, Part);
    S.add({FactKind::Prepared, Part});
    S.eraseScalars([&](Place At) { return At.isWithin(Part); });
  }
  S.add({HasVerdict ? FactKind::Blurs : FactKind::Opaque, Dest});
  keepSharedPointees(S, Frame);
  S.forget(Frame);
}

} // namespace awaitlint
