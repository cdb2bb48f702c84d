//===--- CancelUnsafeSelect.cpp - Work that a loser drops -----------------===//

#include "checks/rules/Advice.h"
#include "checks/rules/Rules.h"
#include "checks/rules/cancel/Risks.h"
#include "llvm/Support/FormatVariadic.h"

namespace awaitlint {

using namespace action;

namespace {

enum class Stage : uint8_t {
  Lost,
  /// Nothing is lost as long as Keeper, a buffer or an unfinished task, lasts.
  Kept,
  /// Nothing is lost if Keeper, a result, is read.
  Unread,
};

struct Loss {
  Place Object;
  Place Keeper;
  Stage Now = Stage::Lost;
  const Risk *Cost = nullptr;
  /// It happens only when the executor has several threads.
  bool IsOnThreads = false;
  /// A call with no body that got the object since, and may have been a
  /// farewell.
  const Node *HiddenUse = nullptr;
  auto operator<=>(const Loss &) const = default;
};

class Losses final : public Property<Loss> {
public:
  explicit Losses(Core &Facts);

  bool takesLock(Point Lost) {
    return llvm::any_of(
        Costs.stepsOf(*Lost.In, *Lost.as<Lose>()->Loser),
        [](const Occurrence &Each) { return entryOf(Each).takesLock(); });
  }

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, Loss Each, Output &Out) override;
  LossCondition conditionFor(Point At, const Risk &Cost);
  bool closes(Point At, Place Object);

  Risks Costs;
  Occurrences Closings;
};

} // namespace

Losses::Losses(Core &Facts)
    : Property(
          Facts,
          {.Births = kindsOf<Lose>(),
           .Changes =
               kindsOf<Operation, Apply, External, Poll, Copy, Move, Derive,
                       Measure, Test, Store, Wait, End, Escape, Forget>(),
           .FollowsVerdict = true,
           .EntersTasks = true}),
      Costs(Facts),
      Closings(Facts, kindsOf<Apply>(), [](Point At, Occurrences::List &Found) {
        if (const Apply *Done = At.applies(FunctionRole::Close))
          Found.push_back({CallPath(At), Done->Subject});
      }) {}

static bool changesOutOfSight(Point At, Place Object) {
  const auto *Call = At.as<External>();
  return Call && Call->IsHidden && !Call->IsDestructor &&
         llvm::any_of(Call->Arguments, [&](const Passed &Each) {
           return Each.mayChange() && Each.Object == Object;
         });
}

/// Whether \p Object ends with the function, and no other task can reach it.
static bool isPrivate(const Flow &In, Place Object) {
  return Object.hasRoot(PathStep::Local) && Object.isInFrame() &&
         !In.isExposed(Object) && llvm::none_of(In.points(), [&](Point At) {
           return changesOutOfSight(At, Object);
         });
}

/// When the combinator at \p At throws away the finished step of its loser.
LossCondition Losses::conditionFor(Point At, const Risk &Cost) {
  const Lose &Lost = *At.as<Lose>();
  // An eager coroutine may have finished before the combinator looks at it.
  const bool HasHeadStart = !Lost.Loser->Operation && Lost.Loser->isEager();
  for (const PairFact &Pair : Lost.Combinator->Pairs)
    if (Pair.Operand == Cost.entry().Family && !HasHeadStart &&
        (!Lost.Winner || llvm::all_of(Costs.stepsOf(*At.In, *Lost.Winner),
                                      [&](const Occurrence &Each) {
                                        return entryOf(Each).Family ==
                                               Pair.Rival;
                                      })))
      return Pair.Loses;
  return Lost.Combinator->Results == ResultFate::Atomic ? LossCondition::Never
                                                        : LossCondition::Always;
}

/// Whether a lent loser is the handle of a task that carries on without it.
static bool runsOn(const Contestant &Loser) {
  return Loser.Made && Loser.Made->isRunningWork() && Loser.Made->Detaches;
}

void Losses::begin(Point At, Output &Out) {
  const Lose &Lost = *At.as<Lose>();
  const Contestant &Loser = *Lost.Loser;
  if (Lost.Fate == LoserFate::Detached ||
      (Lost.Fate == LoserFate::Kept &&
       (!Loser.IsLent || Loser.Range || runsOn(Loser))))
    return;
  const bool HandsBack =
      Lost.Combinator && Lost.Combinator->Results == ResultFate::Returned;
  for (const Risk &Cost : Costs.of(*At.In, Loser)) {
    Loss Each{Cost.Object, {}, Stage::Lost, &Cost};
    const bool IsFinished = Cost.Grade == CancelGrade::Consuming;
    const bool MayResume = Cost.Grade == CancelGrade::Partial &&
                           Loser.Operation && Cost.entry().Resumable;
    if (Lost.Fate == LoserFate::Kept) {
      if (Cost.Grade >= CancelGrade::Partial)
        Out.add({Cost.Object, Loser.Holder, Stage::Kept, &Cost});
      continue;
    }
    if (Lost.Got == (IsFinished ? Progress::Unfinished : Progress::Finished))
      continue;
    if (IsFinished) {
      const LossCondition When = conditionFor(At, Cost);
      if (When == LossCondition::Never ||
          (When == LossCondition::IfShared && isPrivate(*At.In, Cost.Object)) ||
          (HandsBack && (!Lost.Returned || Lost.Got == Progress::Unknown)))
        continue;
      Each.IsOnThreads = When == LossCondition::OnThreads;
    } else if (HandsBack && !Lost.Returned &&
               Lost.Combinator->Outcome == OutcomeForm::Order && MayResume) {
      continue;
    }

    if (Cost.Grade == CancelGrade::Buffered) {
      if (Cost.Buffer.hasRoot(PathStep::Nowhere))
        continue;
      Each.Keeper = Cost.Buffer;
      // One that counts from zero must be told how much the buffer has.
      Each.Now = Cost.entry().Resumable ? Stage::Kept : Stage::Unread;
    } else if (Lost.Returned && (IsFinished || MayResume)) {
      Each.Keeper = Lost.Returned;
      Each.Now = Stage::Unread;
    } else if (Cost.entry().Takes == Unit::Permit &&
               !isPrivate(*At.In, Cost.Object)) {
      Out.report(Each);
      continue;
    }
    Out.add(Each);
  }
}

bool Losses::closes(Point At, Place Object) {
  // A stream that tests empty is closed.
  if (const auto *Tested = At.as<Test>())
    return Tested->isForZero() && Object.isWithin(Tested->Left);
  // A procedure that closes it on some path skips that only if it is closed.
  const auto *Call = At.as<Invoke>();
  return !(Call && Call->Names->Dest) &&
         llvm::any_of(Closings.at(At), [&](const Occurrence &Each) {
           return Each.Object.overlaps(Object);
         });
}

/// Follows what keeps \p Each at bay. Returns false if nothing is lost after
/// all.
static bool followKeeper(Point At, Loss &Each, const CallPath *Birth) {
  // A loop after the race goes through the results of a range.
  if (const auto *Picked = At.as<Pick>();
      Picked && Picked->Container == Each.Keeper && Each.Now == Stage::Unread) {
    const Loop *Around = At.loop();
    if (!Birth ||
        (Around && !Around->Whole.contains(Birth->top().node().Event)))
      return false;
  }
  const Action &What = At.action();
  const auto *Moved = At.as<Move>();
  if (Each.Now == Stage::Unread) {
    // Moving a whole result keeps its members unread.
    if (reads(What, Each.Keeper) && !(Moved && Each.Keeper != Moved->Source &&
                                      Each.Keeper.isWithin(Moved->Source)))
      return false;
  } else {
    const auto *Polled = At.as<Poll>();
    const auto *Step = At.as<Operation>();
    if ((Polled && Each.Keeper.isWithin(Polled->Holder)) ||
        (At.is<Escape>() && hides(What, Each.Keeper)) ||
        (Step &&
         (Step->Buffer == Each.Keeper || Step->Borrowed == Each.Keeper) &&
         Step->Object == Each.Object))
      return false;
  }
  const auto *Ended = At.as<End>();
  if ((Ended && Ended->owns(Each.Keeper)) ||
      (Each.Now == Stage::Unread && !At.In->isLive(Each.Keeper, At.Id))) {
    Each.Now = Stage::Lost;
    Each.Keeper = {};
    return true;
  }
  Each.Keeper = followValue(Each.Keeper, What);
  return bool(Each.Keeper);
}

/// Whether \p Next builds on what \p Each lost. What a read lost doesn't harm a
/// write.
static bool buildsOn(const Operation &Next, const Loss &Each) {
  const Direction Lost = Each.Cost->entry().Flow;
  return Next.Object.overlaps(Each.Object) &&
         (Lost == Next.Entry->Flow || Lost == Direction::Both ||
          Next.Entry->Flow == Direction::Both ||
          Each.Cost->Grade == CancelGrade::Poisoning);
}

void Losses::transfer(Point At, Loss Each, Output &Out) {
  // Whether a failure can follow a lost race is unknown.
  if ((At.isFailure() && !At.as<Raise>()->IsFromCallee) ||
      closes(At, Each.Object) ||
      (Each.Now != Stage::Lost && !followKeeper(At, Each, Out.birth())))
    return;
  if (const auto *Next = At.as<Operation>();
      Next && Each.Now == Stage::Unread && Next->Buffer == Each.Keeper &&
      !Next->Entry->Resumable)
    Each.Now = Stage::Lost;
  if (Each.Now == Stage::Lost) {
    if (const auto *Next = At.as<Operation>(); Next && buildsOn(*Next, Each))
      return Out.report(Each);
    if (changesOutOfSight(At, Each.Object)) {
      if (Each.HiddenUse == &At.node())
        return Out.report(Each);
      if (!Each.HiddenUse) {
        Each.HiddenUse = &At.node();
        Out.noteMilestone();
      }
    }
  }
  const Place Object = followValue(Each.Object, At.action());
  // No close has followed the farewell.
  if (Each.HiddenUse &&
      (At.is<Exit>() ? Out.birth() != nullptr : At.is<End>() && !Object))
    return Out.report(Each);
  Each.Object = Object;
  Out.add(Each);
}

namespace {

/// The parts of a hazard that the wording needs.
struct LostWork {
  const Risk &Cost;
  std::string Name;
  /// The operand, the race, the step that loses, and the next use if any.
  Trail At, Race, Step, Use;

  /// The operand is where the way to the step leaves the way to the race.
  Trail operand() const {
    Trail Lost = Step;
    for (Trail Way = Race; Lost.next() && Way.next() && Lost.loc() == Way.loc();
         Way = Way.next())
      Lost = Lost.next();
    return Lost;
  }
  /// Whether the result of the cancelled operand is enough to carry on from.
  bool mayResume() const {
    return Cost.Grade == CancelGrade::Consuming ||
           (Cost.Grade == CancelGrade::Partial &&
            Cost.entry().Grade == Cost.Grade && Cost.entry().Resumable &&
            !operand().next());
  }
};

} // namespace

static std::string messageFor(const LostWork &Found) {
  const bool Writes = Found.Cost.entry().Flow == Direction::Write;
  const char *Format = nullptr;
  if (!Found.Use)
    Format = "{0} can get a permit from {1} and still lose, so that the permit "
             "is never given back";
  else if (Found.Cost.Grade == CancelGrade::Poisoning)
    Format = "cancelling {0} ruins {1}, which is then used again";
  else if (Found.Cost.Grade == CancelGrade::Consuming)
    Format = Writes ? "{0} can finish and still lose, so that the program goes "
                      "on without knowing what it sent to {1}"
                    : "{0} can finish and still lose, which drops what it took "
                      "from {1}";
  else
    Format = Writes ? "{0} can be cancelled halfway, and {1} is then used "
                      "again with only a part sent"
                    : "{0} can be cancelled halfway, and {1} is then used "
                      "again without the part already taken";
  return llvm::formatv(Format, calleeOf(Found.operand(), "this operand"),
                       quoted(Found.Name, "its object"));
}

static void advise(Finding &Result, const LostWork &Found, bool TakesLock) {
  const CancelGrade Grade = Found.Cost.Grade;
  const CallSite &Race = *Found.Race.last().call();
  llvm::StringRef WayOut = pickAdvice(Found.Cost.entry().Advices, {Grade});
  if (WayOut.empty())
    WayOut =
        pickAdvice(Race.Deadline ? Race.Deadline->Advices : Race.Entry->Advices,
                   {Grade, !TakesLock, Found.mayResume()});
  if (Grade == CancelGrade::Buffered)
    WayOut = "keep the buffer and any parser as they are, and read only what "
             "is still missing";
  Result.advise(WayOut, Found.Use
                            ? "let it finish in a task of its own, or stop "
                              "using the object when it loses"
                            : "use a wait that has a time limit of its own");
}

static Finding describe(const Losses::Hazard &Hazard, bool TakesLock) {
  const CallPath &Birth = Hazard.Birth;
  const Point Leaf = Hazard.Where.leaf();
  const Risk &Cost = *Hazard.Born.Cost;
  const LostWork Found{
      Cost,
      Hazard.spell(&Loss::Object),
      Birth.lift(Birth.leaf().as<Lose>()->Loser->Site).asWritten(),
      Birth.trail(),
      Birth.lift(Cost.Step.trail()),
      Leaf.is<Lose>()
          ? Trail()
          : (Leaf.is<Operation>() ? Hazard.Where : Hazard.Milestone).trail()};
  const bool IsOnThreads = Hazard.Born.IsOnThreads;
  Finding Result(
      Found.At,
      messageFor(Found) +
          (IsOnThreads ? ", if the executor runs on several threads" : ""));
  Result.IsOptional = IsOnThreads;
  // An operand that is replaced comes back as another call.
  Result.Rank = IsOnThreads                                                 ? 2
                : Hazard.Born.Now == Stage::Kept && Found.Use == Found.Step ? 1
                                                                            : 0;
  if (Found.Step.asWritten().next())
    Result.note(Found.Step,
                calleeOf(Found.Step.last(), "this step") +
                    (Cost.Grade == CancelGrade::Partial &&
                             Cost.entry().Grade != CancelGrade::Partial
                         ? " takes data that is only in the coroutine's frame "
                           "when it suspends again"
                         : " is the step that loses"));
  if (Found.Race.asWritten().next())
    Result.note(Found.Race, "it is raced here");
  if (Hazard.Born.Now == Stage::Unread && Cost.Grade == CancelGrade::Buffered)
    Result.note(
        Found.At.loc(),
        "its buffer keeps that part, but the next read counts from zero");
  else if (Cost.Grade == CancelGrade::Buffered)
    Result.note(Found.At.loc(), "its buffer keeps that part, but is emptied or "
                                "destroyed before the next use");
  if (Found.Use) {
    Result.noteLoop(Found.Race, Found.Use);
    if (Found.Use != Found.Step)
      Result.note(Found.Use, quoted(Found.Name, "it") + " is used again here");
  }
  advise(Result, Found, TakesLock);
  return Result;
}

Findings checkCancelUnsafeSelect(Core &Facts) {
  Losses Lost(Facts);
  Findings Found;
  for (const Losses::Hazard &Each : Lost.hazards())
    Found.push_back(describe(Each, Lost.takesLock(Each.Birth.leaf())));
  return Found;
}

} // namespace awaitlint
