//===--- Risks.cpp - What cancelling an operand may cost ------------------===//

#include "checks/rules/cancel/Risks.h"

namespace awaitlint {

using namespace action;

TakenData::TakenData(Core &Facts)
    : Property(Facts,
               {.Births = kindsOf<Deliver>(),
                .Changes = kindsOf<Copy, Move, Derive, Measure, Test, Step,
                                   Store, External, Wait, End>()}) {}

void TakenData::begin(Point At, Output &Out) {
  const Deliver &Done = *At.as<Deliver>();
  const FunctionEntry &Entry = *Done.Entry;
  if (!Done.Object ||
      (Entry.Grade == CancelGrade::Stateless && Entry.Takes != Unit::Item))
    return;
  Takings What = Entry.Buffer || Entry.Flow == Direction::Write ? Takings::Count
                                                                : Takings::Item;
  if (Entry.Grade == CancelGrade::Buffered)
    What = Takings::Position;
  else if (!Done.Buffer.hasRoot(PathStep::Nowhere))
    Out.add({Done.Buffer, Done.Object});
  for (const Place Part : Done.Data)
    Out.add({Part, Done.Object, What});
}

/// The places that \p At gives a value which comes from \p Now.
static llvm::SmallVector<Taken, 2> heirsOf(Point At, const Taken &Now) {
  llvm::SmallVector<Taken, 2> Heirs;
  const auto Add = [&](Place Dest, Shape Type) {
    // Data that is cut out of a buffer is an item of its own.
    if (Dest && Dest != Now.Source)
      Heirs.push_back({Dest, Now.Source,
                       Now.What == Takings::Position && Type == Shape::Object
                           ? Takings::Item
                           : Now.What});
  };
  const auto AddPart = [&](Place Dest, Place Source) {
    if (Now.At.overlaps(Source))
      Add(Now.At.isWithin(Source) ? Now.At.rebase(Source, Dest) : Dest,
          Shape::Scalar);
  };
  const auto Overlaps = [&](Place Each) { return Each.overlaps(Now.At); };
  if (const auto *Copied = At.as<Copy>()) {
    AddPart(Copied->Dest, Copied->Source);
  } else if (const auto *Moved = At.as<Move>();
             Moved && !Now.At.isWithin(Moved->Source)) {
    AddPart(Moved->Dest, Moved->Source);
  } else if (const auto *Derived = At.as<Derive>();
             Derived && Overlaps(Derived->Source)) {
    Add(Derived->Dest, Derived->Type);
  } else if (const auto *Stored = At.as<Store>();
             Stored && Overlaps(Stored->Item)) {
    Add(Stored->Container, Shape::Object);
  } else if (const auto *Picked = At.as<Pick>();
             Picked && Overlaps(Picked->Container)) {
    Add(Picked->Dest, Shape::Scalar);
  } else if (const auto *Waited = At.as<Wait>();
             Waited && Now.At.isInFrame() &&
             llvm::any_of(Waited->Reach, Overlaps)) {
    Add(Waited->Dest, Shape::Scalar);
  } else if (const auto *Call = At.as<External>();
             Call && reads(At.action(), Now.At)) {
    Add(Call->Dest, Call->Type);
    for (const Passed &Each : Call->Arguments)
      if (Each.mayChange() && !Overlaps(Each.Object))
        Add(Each.Object, Call->Type);
  }
  return Heirs;
}

static bool outlastsFrame(Place At) {
  return !At.isInFrame() && !At.hasRoot(PathStep::Local) &&
         !At.hasRoot(PathStep::Result);
}

void TakenData::transfer(Point At, Taken Now, Output &Out) {
  // The read overwrites what an earlier one left there.
  if (const auto *Done = At.as<Deliver>();
      Done && Done->Entry->Grade != CancelGrade::Buffered &&
      Now.At.isWithin(Done->Buffer))
    return;
  if (Now.IsAged && Now.What != Takings::Position && reads(At.action(), Now.At))
    Out.report(Now);
  if (At.is<Finish>() && Now.What != Takings::Position && Out.birth() &&
      llvm::any_of(At.In->Contestants, [&](const Contestant &Each) {
        return Each.Body.End == At.Id + 1 && Now.At.isWithin(Each.Dest);
      }))
    Out.report({Now.At, Now.Source, Now.What, Now.IsAged, /*IsResult=*/true});

  bool IsSaved = false;
  for (Taken Heir : heirsOf(At, Now)) {
    Heir.IsSaved = Heir.What == Now.What && !outlastsFrame(Heir.At) &&
                   (Now.IsSaved || outlastsFrame(Now.At));
    IsSaved |= Heir.What == Now.What && outlastsFrame(Heir.At);
    Out.add(Heir);
  }
  // Once the data is stored elsewhere, the frame may lose it. An item that is
  // returned as well is still lost to the caller.
  if (IsSaved && Now.At.isInFrame()) {
    if (Now.What != Takings::Item)
      return;
    Now.IsSaved = true;
  }
  if (At.suspends() && Now.IsSaved)
    return;
  Now.IsAged |= At.suspendsAround(Now.At);
  // What a coroutine returns has just arrived in its caller.
  if (At.is<Exit>() && Now.At.hasRoot(PathStep::Result))
    Now.IsAged = Now.IsSaved = false;
  if (!At.is<Store>() || !Now.At.isWithin(At.as<Store>()->Item))
    Now.At = followValue(Now.At, At.action());
  Now.Source = followObject(Now.Source, At.action());
  if (Now.Source && (!Now.At.isInFrame() || At.In->isLiveAfter(Now.At, At.Id) ||
                     Now.At.root().name().empty()))
    Out.add(Now);
}

Risks::Risks(Core &Facts)
    : Data(Facts), Operations(awaitedOperations(Facts)),
      HeldData(Facts, kindsOf<Enter>(),
               [this](Point At, Occurrences::List &Found) {
                 selectHeldData(At, Found);
               }),
      Releases(Facts, kindsOf<Take, Give, External>(),
               [](Point At, Occurrences::List &Found) {
                 if (const auto *Given = At.as<Give>())
                   Found.push_back({CallPath(At), Given->Pool});
                 else if (const auto *Took = At.as<Take>();
                          Took && Took->IsGuarded)
                   Found.push_back({CallPath(At), Took->Pool});
                 else if (const auto *Call = At.as<External>();
                          Call && Call->IsHidden)
                   for (const Passed &Each : Call->Arguments)
                     if (Each.mayChange())
                       Found.push_back({CallPath(At), Each.Object});
               }) {}

/// Finds the data that the function at \p At keeps over a suspension, and
/// where.
void Risks::selectHeldData(Point At, Occurrences::List &Found) {
  for (const auto &[From, Result] : Data.solver().candidatesOf(*At.In))
    for (const Outcome::Report &Each : Result.Reports)
      if (const Taken &Held = Data.markOf(Each.Arriving);
          !Data.markOf(Each.Reported).IsResult)
        Found.push_back(
            {From.Path, Held.Source,
             Held.At.hasRoot(PathStep::Result) ? Place() : Held.At,
             reinterpret_cast<uintptr_t>(From.Path.leaf().site()->Entry)});
}

Occurrences::List Risks::stepsOf(const Flow &In, const Contestant &Work) {
  Occurrences::List Steps = Operations.within(In, Work.Body);
  llvm::erase_if(Steps,
                 [](const Occurrence &Each) { return Each.IsInCallback; });
  return Steps;
}

/// A coroutine that ends with a bare permit has returned it, in effect.
bool Risks::keepsPermit(const Flow &In, const Contestant &Loser,
                        const Occurrence &Step) {
  return entryOf(Step).Takes == Unit::Permit &&
         llvm::none_of(Releases.within(In, Loser.Body),
                       [&](const Occurrence &Each) {
                         return Each.Object == Step.Object;
                       });
}

llvm::ArrayRef<Risk> Risks::of(const Flow &In, const Contestant &Loser) {
  const auto [Slot, IsNew] = Known.try_emplace(&Loser);
  llvm::SmallVector<Risk, 2> &Found = Slot->second;
  if (!IsNew)
    return Found;
  const auto Add = [&](const Risk &New) {
    if (!New.Object || New.Grade == CancelGrade::Stateless)
      return;
    auto *Same = llvm::find_if(Found, [&](const Risk &Old) {
      return Old.Object == New.Object &&
             (Old.Grade == CancelGrade::Buffered) ==
                 (New.Grade == CancelGrade::Buffered) &&
             (New.Grade != CancelGrade::Buffered || Old.Buffer == New.Buffer) &&
             Old.entry().Flow == New.entry().Flow;
    });
    if (Same == Found.end())
      Found.push_back(New);
    else if (Same->Grade < New.Grade)
      *Same = New;
  };
  const auto EndsWithOperand = [&](Place At) {
    return !At || At.isWithin(Loser.Holder);
  };

  for (const Occurrence &Step : stepsOf(In, Loser)) {
    const CancelGrade Grade = entryOf(Step).Grade;
    if (Grade == CancelGrade::Buffered && EndsWithOperand(Step.Other))
      Add({Step.Object, CancelGrade::Partial, Step.Path});
    // A coroutine sees the result of each of its own steps.
    else if (Grade != CancelGrade::Consuming || Loser.Operation ||
             keepsPermit(In, Loser, Step))
      Add({Step.Object, Grade, Step.Path, Step.Other});
  }
  if (Loser.Operation)
    return Found;
  for (const Occurrence &Held : HeldData.within(In, Loser.Body))
    if (!Held.IsInCallback && EndsWithOperand(Held.Other))
      Add({Held.Object, CancelGrade::Partial, Held.Path});
  for (const auto &[From, Result] : Data.solver().candidatesOf(In))
    for (const Outcome::Report &Each : Result.Reports) {
      const Taken &Held = Data.markOf(Each.Arriving);
      if (!Loser.Body.contains(From.Path.top().Id) ||
          !Loser.Body.contains(Each.Where.top().Id))
        continue;
      if (Data.markOf(Each.Reported).IsResult
              ? Each.Where.top().Id + 1 == Loser.Body.End
              : EndsWithOperand(Held.At))
        Add({Held.Source,
             Data.markOf(Each.Reported).IsResult ? CancelGrade::Consuming
                                                 : CancelGrade::Partial,
             From.Path});
    }
  return Found;
}

} // namespace awaitlint
