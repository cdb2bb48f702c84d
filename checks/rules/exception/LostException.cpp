//===--- LostException.cpp - A failure that nobody sees -------------------===//

#include "checks/core/Concurrency.h"
#include "checks/core/Property.h"
#include "checks/rules/Rules.h"
#include "checks/rules/exception/Handlers.h"

namespace awaitlint {

using namespace action;

namespace {

struct Thrown {
  Place Exception;
  /// Its type and the bases of that.
  const std::vector<std::string> *Lineage = nullptr;
  auto operator<=>(const Thrown &) const = default;
};

/// Follows the exception of each `throw` until a handler sees it.
class Throws final : public Property<Thrown> {
public:
  explicit Throws(Core &Facts)
      : Property(Facts, {.Births = kindsOf<Raise>(), .Changes = {}}) {}

  /// A `throw` whose exception can leave \p In.
  CallPath findEscape(const Flow &In);

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, Thrown Now, Output &Out) override;
};

struct NoMark {
  Place None;
  auto operator<=>(const NoMark &) const = default;
};

/// Reports each start of a task whose exception its library swallows.
class DetachedTasks final : public Property<NoMark> {
public:
  explicit DetachedTasks(Core &Facts)
      : Property(Facts, {.Births = kindsOf<Start>(), .Changes = {}}),
        Exceptions(Facts) {}

  CallPath findThrow(Point At);

private:
  void begin(Point At, Output &Out) override {
    if (findThrow(At))
      Out.report({Facts.nowhere()});
  }
  void transfer(Point, NoMark, Output &) override {}

  Throws Exceptions;
};

struct Failed {
  Place Future;
  auto operator<=>(const Failed &) const = default;
};

class FailedFutures final : public Property<Failed> {
public:
  explicit FailedFutures(Core &Facts)
      : Property(Facts, {.Births = kindsOf<Test>(), .Changes = {}}) {}

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, Failed Now, Output &Out) override;
};

} // namespace

void Throws::begin(Point At, Output &Out) {
  const Raise &Raised = *At.as<Raise>();
  // An error code comes from a socket or a cancellation, and ends a session.
  if (const auto *Written = At.event().as<event::Throw>();
      Written && Raised.Lineage && !Written->IsStatus &&
      !Written->IsAssertion && !At.function().IsInDependency)
    Out.add({Facts.places().root(PathStep::Exception), Raised.Lineage});
}

void Throws::transfer(Point At, Thrown Now, Output &Out) {
  const auto *Caught = At.as<Catch>();
  if ((!Caught ||
       llvm::is_contained(*Now.Lineage, *Caught->Type) == Caught->Matches) &&
      followValue(Now.Exception, At.action()) == Now.Exception)
    Out.add(Now);
}

CallPath Throws::findEscape(const Flow &In) {
  for (const Candidate &Each : solver().candidatesOf(In)) {
    // Deep in plain functions, most throws guard against what can't happen.
    const CallPath Inner = Each.From.Path.inner();
    if ((Each.From.Path.leaf().function().IsCoroutine || !Inner ||
         !Inner.inner()) &&
        llvm::any_of(solver().replay(Each.From).Exits,
                     [](const Outcome::Exit &Left) { return Left.Throws; }))
      return Each.From.Path;
  }
  return {};
}

CallPath DetachedTasks::findThrow(Point At) {
  const Start &Started = *At.as<Start>();
  const CallSite &Site = *Started.Site;
  if (!((Site.Entry && Site.Entry->Swallows) ||
        (Site.Task && Site.Task->Swallows && Started.Handle)) ||
      !isAbandoned(At))
    return {};
  // A continuation that takes the task over may handle its failure.
  if (Started.Handle &&
      llvm::any_of(
          At.In->points({At.Id + 1, At.In->whole().End}), [&](Point Next) {
            return Next.is<Start>() && At.function().areInOneStatement(
                                           At.node().Event, Next.node().Event);
          }))
    return {};
  const auto Body = At.In->points(Started.Body);
  if (llvm::any_of(Body, std::mem_fn(&Point::is<Decide>)))
    return {};
  for (const Point Each : Body)
    if (const auto *Call = Each.as<Invoke>();
        Call && Call->Unwind && !Call->Callee->Graph.IsRoutine &&
        Each.node().TaskDepth == At.node().TaskDepth + 1)
      if (const CallPath Path = Exceptions.findEscape(*Call->Callee);
          Path && Exceptions.solver().canReach(CallPath(Each, Path)))
        return Path;
  return {};
}

void FailedFutures::begin(Point At, Output &Out) {
  const auto *Written = At.event().as<event::Test>();
  const Place Future = At.as<Test>()->Left;
  if (Written && Written->AsksIfFailed && Written->isForZero() &&
      Future.isInFrame() &&
      // An earlier test may have led to the call that took the failure.
      llvm::none_of(At.In->points({1, At.Id}), [&](Point Earlier) {
        return Earlier.is<External>() && mentions(Earlier.action(), Future);
      }))
    Out.add({Future});
}

void FailedFutures::transfer(Point At, Failed Now, Output &Out) {
  if (const auto *Ended = At.as<End>(); Ended && Ended->covers(Now.Future))
    return Out.report(Now);
  bool IsTaken = false;
  if (!At.is<Test>())
    forEachOperand(At.action(),
                   [&](Place Each) { IsTaken |= Each.overlaps(Now.Future); });
  if (!IsTaken && !At.isFailure())
    Out.add(Now);
}

static Finding describe(Core &Facts, const FailedFutures::Hazard &Found) {
  const Point Tested = Found.Birth.leaf();
  const Function &Graph = Tested.function();
  const Place Future = Found.Born.Future;
  Trail At = Tested.node().At;
  for (const Point Each : Tested.In->points({1, Tested.Id}))
    if (const auto *Awaited = Each.event().as<event::Await>();
        Awaited && Awaited->Dest == Future)
      At = Facts.All.trails().get(Graph, Each.node().Event, Each.event().Loc);
  Finding Result(At, quoted(Graph.spell(Future), "this future") +
                         " can end with a failure that nothing has taken");
  if (At != Tested.node().At)
    Result.note(Tested.event().Loc, "it is known to have failed here");
  Result.note(Found.Where.leaf().event().Loc, "it ends here");
  Result.advise({}, "take its exception on that path, or ignore it explicitly");
  return Result;
}

Findings checkLostException(Core &Facts) {
  Findings Found;
  DetachedTasks Tasks(Facts);
  for (const DetachedTasks::Hazard &Each : Tasks.hazards()) {
    const Trail At = Each.Where.trail().asWritten();
    const CallPath Throw = Tasks.findThrow(Each.Where.leaf());
    Finding &Result = Found.emplace_back(
        At, "this task is detached, so an exception that leaves it is lost");
    if (At.next())
      Result.note(At, "it is detached here");
    Result.note(Throw.trail(), "it can throw here");
    Result.advise({}, "catch the exception in the task, or give the spawn a "
                      "handler that looks at it");
  }
  for (const FailedFutures::Hazard &Each : FailedFutures(Facts).hazards())
    Found.push_back(describe(Facts, Each));
  for (const Flow *Each : Facts.ownFlows()) {
    checkReturnedTasks(*Each, Found);
    checkRaces(*Each, Found);
    checkLoops(Facts, *Each, Found);
  }
  return Found;
}

} // namespace awaitlint
