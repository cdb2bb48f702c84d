//===--- Handlers.cpp - A handler that misses its failure -----------------===//

#include "checks/rules/exception/Handlers.h"

namespace awaitlint {

using namespace action;

/// Where an exception from the event \p Index goes.
static BlockId handlerOf(const Function &Graph, unsigned Index) {
  const auto Home = llvm::find_if(Graph.Blocks, [&](const Block &Each) {
    return Each.Events.contains(Index);
  });
  return Home == Graph.Blocks.end() ? Function::ThrowExit : Home->Unwind;
}

/// Where the `try` that leads to \p Handler ends.
static clang::SourceLocation locOf(const Function &Graph, BlockId Handler) {
  return Graph.Events[Graph.Blocks[Handler].Events.Begin].Loc;
}

void checkReturnedTasks(const Flow &In, Findings &Found) {
  const Function &Graph = In.Graph;
  if (Graph.IsCoroutine)
    return;
  for (const Point At : In.points()) {
    const auto *Made = At.as<Make>();
    if (!Made || At.node().TaskDepth != 0 || !At.site() ||
        !At.site()->IsInert ||
        !(Made->Holder.hasRoot(PathStep::Result) ||
          llvm::any_of(In.points(), [&](Point Each) {
            const auto *Moved = Each.as<Move>();
            return Moved && Moved->Source == Made->Holder &&
                   Moved->Dest.hasRoot(PathStep::Result);
          })))
      continue;
    const unsigned Index = At.node().Event;
    const BlockId Handler = handlerOf(Graph, Index);
    if (Handler == Function::ThrowExit)
      continue;
    // Only a library's conversions of the arguments may throw as well.
    const bool HasOtherUse = llvm::any_of(In.points(), [&](Point Each) {
      const auto *Raised = Each.as<Raise>();
      return Raised && Each.node().TaskDepth == 0 &&
             !(Each.site() && Each.site()->IsInert) &&
             handlerOf(Graph, Each.node().Event) == Handler &&
             !(Each.site() && Each.site()->Body == Visibility::Library &&
               Raised->Why == Evidence::None &&
               Each.event().as<event::Call>() &&
               Each.event().as<event::Call>()->Type != Shape::Count &&
               Graph.areInOneStatement(Each.node().Event, Index));
    });
    if (HasOtherUse)
      continue;
    Finding &Result = Found.emplace_back(
        At.node().At, "the task from " + calleeOf(At.node().At, "this call") +
                          " runs after the 'try' has been left, so no handler "
                          "here sees its failure");
    Result.note(locOf(Graph, Handler), "the 'try' ends here");
    Result.advise({}, "write 'co_return co_await' in place of 'return'");
    Result.Fix = At.node().At.rewrite(RewriteKind::AwaitReturn);
  }
}

/// The first step among \p Nodes that is expected to throw at times.
static std::optional<Point> findFailure(const Flow &In, Span Nodes) {
  for (const Point At : In.points(Nodes)) {
    const auto *Raised = At.as<Raise>();
    if (At.node().TaskDepth == In.Nodes[Nodes.Begin].TaskDepth && Raised &&
        Raised->Why >= Evidence::Failure)
      return At;
  }
  return std::nullopt;
}

static bool waitsInLoop(const Flow &In) {
  return llvm::any_of(In.points(), [&](Point At) {
    const unsigned Index = At.node().Event;
    return At.node().TaskDepth == 0 && At.suspends() &&
           In.Graph.loopAround(Index, Index);
  });
}

static bool onlySleeps(const Flow &In, Span Nodes) {
  bool Sleeps = false;
  for (const Point At : In.points(Nodes)) {
    if (At.node().TaskDepth != In.Nodes[Nodes.Begin].TaskDepth)
      continue;
    const auto *Call = At.as<Invoke>();
    if (const auto *Step = At.as<Operation>(); Step && Step->Entry->Sleeps)
      Sleeps = true;
    else if (Call && At.suspends() && waitsInLoop(*Call->Callee))
      return false;
    else if (Call && At.suspends())
      Sleeps |= onlySleeps(*Call->Callee, Call->Callee->whole());
    else if (At.is<Operation, Wait>())
      return false;
  }
  return Sleeps;
}

void checkRaces(const Flow &In, Findings &Found) {
  const Function &Graph = In.Graph;
  for (const Fork &Race : In.Forks) {
    const FunctionEntry &Entry = *Race.Origin.last().call()->Entry;
    if (!Entry.AwaitsSuccess || Race.Bodies.size() != 2 ||
        Race.Bodies[0].Begin == Race.Bodies[0].End)
      continue;
    const Point Begin{&In, Race.Bodies[0].Begin};
    const BlockId Handler = handlerOf(Graph, Begin.node().Event);
    if (Begin.node().TaskDepth != 0 ||
        (Handler == Function::ThrowExit && !Graph.ReturnsStatus))
      continue;
    for (const unsigned Number : {0, 1}) {
      const std::optional<Point> Failure = findFailure(In, Race.Bodies[Number]);
      if (!Failure || !onlySleeps(In, Race.Bodies[1 - Number]))
        continue;
      Finding &Result = Found.emplace_back(
          Race.Origin,
          "this race waits for the first success, so a failure of " +
              calleeOf(Failure->node().At, "its operand") +
              " waits out the timer and looks like a timeout");
      Result.note(Failure->node().At, "this throws when it fails");
      if (Handler != Function::ThrowExit)
        Result.note(locOf(Graph, Handler),
                    "the handlers of this 'try' never see it");
      Result.advise({}, "have the operand return its failure as a value, and "
                        "test that when it wins");
    }
  }
}

/// Whether a task that nobody awaits runs \p In.
static bool runsInBackground(Core &Facts, const Flow &In) {
  return llvm::any_of(Facts.callersOf(In),
                      [](Point Call) { return Call.node().TaskDepth != 0; });
}

static const AwaitSite &siteOf(Point Await) {
  return Await.function().Awaits[Await.event().as<event::Await>()->Site];
}

/// Whether the await at \p At runs work that may fail.
static bool mayFail(Point At) {
  const auto *Call = At.as<Invoke>();
  // Work that gives an optional has that way to fail.
  if (!At.site() || At.site()->Entry || siteOf(At).IsOptional)
    return false;
  if (Call && Call->When == Occasion::Await)
    return Call->Callee->Outside.Throws >= Evidence::Failure;
  // A function that is given only numbers and globals is likely to be a sleep.
  const auto SuitsSleep = [](const Argument &Each) {
    return !Each.At || Each.At.hasGlobalRoot() || Each.Type == Shape::Scalar ||
           Each.Type == Shape::Count;
  };
  return At.is<External>() && At.as<External>()->IsHidden &&
         (At.site()->Arguments.size() == 1 || !siteOf(At).IsVoid ||
          !llvm::all_of(At.site()->Arguments, SuitsSleep)) &&
         At.site()->MayThrow;
}

static bool sleeps(Point At) {
  if (const auto *Call = At.as<Invoke>())
    return At.suspends() && onlySleeps(*Call->Callee, Call->Callee->whole());
  return At.is<Operation>() && At.as<Operation>()->Entry->Sleeps;
}

/// The nodes that run without a failure. A handler can't await, so it often
/// leaves a note for the code behind it:
///
///   } catch (...) { failure = std::current_exception(); }
///   if (failure) co_await report(failure);
static llvm::BitVector findUsualNodes(const Flow &In) {
  const auto Fails = [&](NodeId Id) { return Point{&In, Id}.is<Raise>(); };
  const llvm::BitVector Direct = In.reachableFrom(0, Fails);
  llvm::DenseSet<Place> Notes;
  for (const Point At : In.points())
    if (const auto *Moved = At.as<Move>();
        Moved && !Direct[At.Id] && Moved->Dest.isInFrame())
      Notes.insert(Moved->Dest);
  return In.reachableFrom(0, [&](NodeId Id) {
    const auto *Tested = Point{&In, Id}.as<Test>();
    return Fails(Id) || (Tested && Tested->Holds == Relation::NE &&
                         Notes.contains(Tested->Left));
  });
}

void checkLoops(Core &Facts, const Flow &In, Findings &Found) {
  const Function &Graph = In.Graph;
  if (!Graph.IsCoroutine || Graph.IsRoutine || !runsInBackground(Facts, In))
    return;
  for (const Point Back : In.points()) {
    const auto *Repeated = Back.as<Repeat>();
    if (!Repeated || Graph.Loops[Repeated->Loop].IsOverRange ||
        handlerOf(Graph, Back.node().Event) != Function::ThrowExit)
      continue;
    const Loop &Round = Graph.Loops[Repeated->Loop];
    const llvm::BitVector Usual = findUsualNodes(In);
    std::optional<BlockId> Handler;
    llvm::SmallVector<Point> Outside;
    llvm::SmallVector<unsigned> Awaits;
    bool Pauses = false;
    for (const Point At : In.points({1, Back.Id})) {
      const unsigned Index = At.node().Event;
      if (At.node().TaskDepth != 0 ||
          Graph.loopAround(Index, Index) != &Round ||
          !At.event().as<event::Await>())
        continue;
      const BlockId Own = handlerOf(Graph, Index);
      if (At.is<Await>())
        Awaits.push_back(Index);
      Pauses |= Usual[At.Id] && sleeps(At);
      if (Own == Function::ThrowExit && mayFail(At))
        Outside.push_back(At);
      else if (Own != Function::ThrowExit && At.is<Raise>() && At.site() &&
               !(At.site()->Entry && At.site()->Entry->Sleeps) &&
               In.reachableFrom(At.Id)[Back.Id])
        Handler = Own;
    }
    // A loop with no sleep in sight has its pause or its cue at one end, and
    // the failure of its input is meant to end it.
    llvm::erase_if(Outside, [&](Point At) {
      const unsigned Index = At.node().Event;
      const bool IsAtEnd =
          Awaits.empty() || Index == Awaits.front() || Index == Awaits.back();
      return !Usual[At.Id] || Round.Condition.contains(Index) ||
             (!Pauses &&
              (!siteOf(At).IsVoid || (At.is<External>() && IsAtEnd)));
    });
    // With several outside, the loop makes no attempt to survive failures.
    if (!Handler || Outside.size() != 1)
      continue;
    const Trail At = Outside.front().node().At;
    Finding &Result = Found.emplace_back(
        At, "a failure of " + calleeOf(At, "this work") +
                " ends this background loop, which survives those of its other "
                "work");
    Result.note(locOf(Graph, *Handler), "the loop's 'try' ends here");
    Result.advise({}, "move the await into the 'try'");
  }
}

} // namespace awaitlint
