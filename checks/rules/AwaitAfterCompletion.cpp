//===--- AwaitAfterCompletion.cpp - A second await of one task ------------===//

#include "checks/core/Property.h"
#include "checks/rules/Rules.h"

namespace awaitlint {

using namespace action;

namespace {

/// In the order in which they are shown.
enum class Cause : uint8_t { Completed, Moved, Interrupted, Failed };

struct Spent {
  Place Task;
  Cause By = Cause::Completed;
  /// A task that was moved on goes by the name that it was moved from.
  Place Source = {};
  auto operator<=>(const Spent &) const = default;
};

class SpentTasks final : public Property<Spent> {
public:
  explicit SpentTasks(Core &Facts)
      : Property(Facts,
                 {.Births = kindsOf<Finish, Move, Lose>(),
                  .Changes = kindsOf<Poll, Move, Store, End, Escape, Expose,
                                     Forget, External, Step, Pick>(),
                  .FollowsVerdict = true}) {}

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, Spent Now, Output &Out) override;
};

} // namespace

static std::optional<Spent> spentAt(Point At) {
  if (const auto *Done = At.as<Finish>(); Done && Done->UsesUp)
    return Spent{Done->Holder, At.event().as<event::Call>() && At.site() &&
                                       At.site()->role() == FunctionRole::Detach
                                   ? Cause::Moved
                                   : Cause::Completed};
  if (const auto *Done = At.as<Finish>(); Done && Done->HasFailed)
    return Spent{Done->Holder, Cause::Failed};
  if (const auto *Moved = At.as<Move>(); Moved && Moved->Type == Shape::OneShot)
    return Spent{Moved->Source, Cause::Moved};
  if (const auto *Lost = At.as<Lose>(); Lost && Lost->Fate != LoserFate::Kept &&
                                        Lost->Loser->IsLent &&
                                        Lost->Loser->isOneShot())
    return Spent{Lost->Loser->Holder, Cause::Interrupted};
  return std::nullopt;
}

void SpentTasks::begin(Point At, Output &Out) {
  if (const std::optional<Spent> Now = spentAt(At);
      Now && At.In->isLiveAfter(Now->Task, At.Id))
    Out.add(*Now);
}

/// Whether \p At finds that a counter has some value, which it has just once.
static bool meetsCounter(Point At) {
  const auto *Tested = At.as<Test>();
  return Tested && Tested->Holds == Relation::EQ && Tested->Right &&
         llvm::any_of(At.In->points(), [&](Point Each) {
           const auto *Stepped = Each.as<Step>();
           return Stepped && (Stepped->Counter == Tested->Left ||
                              Stepped->Counter == Tested->Right);
         });
}

void SpentTasks::transfer(Point At, Spent Now, Output &Out) {
  if (const auto *Polled = At.as<Poll>();
      Polled && Polled->Holder == Now.Task) {
    const bool IsInLoop = Out.birth() && Out.birth()->trail() == At.node().At;
    // A task that may be awaited again only throws again, so a retry is in
    // vain. One that then just returns does harm only where it wins every
    // round.
    if (Now.By == Cause::Failed
            ? IsInLoop
            : Polled->Kind != TaskAwait::ValueOnce ||
                  Now.By != Cause::Completed || (Polled->IsRaced && IsInLoop))
      Out.report(Now);
    return;
  }
  // A call that makes other work of it goes on to await it.
  if (const auto *Given = At.as<Escape>();
      Given && Given->IsGiven && Given->Object == Now.Task && Now.Source &&
      Now.By == Cause::Moved && At.site() && At.site()->IsAwaitable)
    return Out.report(Now);
  if (hides(At.action(), Now.Task) || meetsCounter(At) ||
      !At.In->isLive(Now.Task, At.Id))
    return;
  // The one that is spent may be the element that is removed or replaced.
  if (Now.Task.step() == PathStep::Element &&
      At.is<Step, Store, Pick, External>() &&
      mentions(At.action(), Now.Task.parent()))
    return;
  if (const auto *Stored = At.as<Store>();
      Stored && Now.Task.isWithin(Stored->Item))
    return;
  Out.doubt(At.asksAbout(Now.Task));

  Spent Next{followValue(Now.Task, At.action()), Now.By,
             followObject(Now.Source, At.action())};
  if (At.is<Move>() && Next.Task != Now.Task) {
    if (At.as<Move>()->Type == Shape::OneShot)
      Out.add(Now);
    if (!At.function().spell(Now.Task).empty())
      Next.Source = Now.Task;
  }
  Out.add(Next);
}

static Finding describe(const SpentTasks::Hazard &Found) {
  const Trail At = Found.Where.trail().asWritten();
  const Trail First = Found.Birth.trail();
  auto [Past, Note] = std::pair("has completed", "it is first awaited here");
  if (First.last().loc() == At.last().loc() &&
      First.asWritten().loc() == At.loc())
    Note = "it was awaited here in an earlier round";
  if (Found.Born.By == Cause::Moved)
    std::tie(Past, Note) = std::pair("was moved from", "it is moved from here");
  else if (Found.Born.By == Cause::Failed)
    Past = "has failed";
  else if (Found.Born.By == Cause::Interrupted)
    std::tie(Past, Note) =
        std::pair("was cut short by a race", "it loses here");

  std::string Name = Found.spell(&Spent::Source);
  if (Name.empty())
    Name = Found.spell(&Spent::Task);
  Finding Result(At, quoted(Name, "this task") + " is awaited after it " +
                         Past + ", and has no result left to give");
  Result.Rank = static_cast<unsigned>(Found.Born.By);
  const Trail Cause =
      Found.Born.By == Cause::Interrupted
          ? Found.Birth.lift(Found.Birth.leaf().as<Lose>()->Loser->Site)
          : First;
  Result.note(Cause, Note);
  const bool Loops = Result.noteLoop(Cause, At);
  if (At.next())
    Result.note(At, "it is awaited again here");
  Result.advise({}, Loops ? "make a new task for each round, or leave the loop "
                            "once it has completed"
                          : "keep the first result, or make a new task");
  return Result;
}

Findings checkAwaitAfterCompletion(Core &Facts) {
  Findings Found;
  llvm::transform(SpentTasks(Facts).hazards(), std::back_inserter(Found),
                  describe);
  return Found;
}

} // namespace awaitlint
