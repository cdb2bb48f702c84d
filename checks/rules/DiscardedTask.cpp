//===--- DiscardedTask.cpp - Work that nothing awaits ---------------------===//
//
// One path that uses the work clears it, whatever the state on that path. So
// this follows the graph, and needs no mark.
//
//===----------------------------------------------------------------------===//

#include "checks/core/Core.h"
#include "checks/rules/Rules.h"

namespace awaitlint {

/// Whether the call at \p At gives work that does nothing until it is awaited.
static bool needsAwait(Point At, const CallSite &Site) {
  if (Site.RequestsLock)
    return true;
  if (Site.Entry)
    return Site.IsInert
               ? Site.Entry->Start == TaskStart::Lazy &&
                     Site.role() != FunctionRole::Immediate
               : Site.Task && (Site.Entry->takesLock() || Site.Entry->Sleeps);
  const auto *Call = At.as<action::Invoke>();
  if (!Site.IsInert || !Call)
    return Site.IsInert && At.is<action::Make>();
  // A function that is no coroutine may return work that it has started.
  const std::optional<Memory> &Known = Call->Callee->Outside.AtReturn;
  const FactList Returned = Known ? Known->select([](const Fact &Each) {
    return Each.is<fact::Task>() && Each.At.step() == PathStep::Result;
  })
                                  : FactList();
  return Call->When == action::Occasion::Call && !Returned.empty() &&
         llvm::none_of(Returned, [](const Fact &Each) {
           return Each.as<fact::Task>()->Runs;
         });
}

namespace {
enum class Fate : uint8_t { Kept, Dropped, Used };
} // namespace

/// What \p Next does with the work in \p Holder, which it may move.
static Fate follow(const Function &Graph, const Event &Next, Place &Holder) {
  const auto MoveOn = [&](Place Source, Place Dest) {
    if (!Source.overlaps(Holder))
      return Fate::Kept;
    Holder = Dest;
    return Dest.hasRoot(PathStep::Local) && Dest.isInFrame() ? Fate::Kept
                                                             : Fate::Used;
  };
  if (const auto *Ended = Next.as<event::EndScope>())
    return Holder.root().number() >= Ended->FirstLocal ? Fate::Dropped
                                                       : Fate::Kept;
  if (const auto *Destroyed = Next.as<event::Destroy>())
    return Holder.isWithin(Destroyed->Object) ? Fate::Dropped : Fate::Kept;
  if (const auto *Moved = Next.as<event::Move>())
    return MoveOn(Moved->Source, Moved->Dest);
  if (const auto *Stored = Next.as<event::Store>())
    return MoveOn(Stored->Item, Stored->Container);
  // Only a reference that extends a temporary is sure to be its one name.
  if (const auto *Taken = Next.as<event::Address>();
      Taken && Taken->Dest == Holder.root())
    return MoveOn(Taken->Target, Taken->Dest);
  return !Next.as<event::Measure>() &&
                 llvm::any_of(Graph.placesIn(Next),
                              [&](Place At) { return At.overlaps(Holder); })
             ? Fate::Used
             : Fate::Kept;
}

/// Whether something other than its name may reach the variable \p Holder.
static bool isAliased(const Function &Graph, Place Holder) {
  const Place Variable = Holder.root();
  return !Variable.name().empty() &&
         llvm::any_of(Graph.Events, [&](const Event &Each) {
           if (const auto *Owned = Each.as<event::Own>())
             return Owned->Object.root() == Variable;
           const auto *Taken = Each.as<event::Address>();
           return Taken && Taken->Target.root() == Variable &&
                  Taken->Dest.root() != Variable;
         });
}

/// All that hold the work which the event \p Made puts in \p Dest, unless some
/// path uses it.
static std::set<Place> findIdleHolders(const Function &Graph, unsigned Made,
                                       Place Dest) {
  // Most work is awaited at once.
  if (Place Holder = Dest;
      Made + 1 < Graph.Events.size() &&
      follow(Graph, Graph.Events[Made + 1], Holder) == Fate::Used)
    return {};
  const auto Home = llvm::find_if(Graph.Blocks, [&](const Block &Each) {
    return Each.Events.contains(Made);
  });
  using Position = std::tuple<BlockId, unsigned, Place>;
  llvm::SmallVector<Position> Pending = {
      {Home - Graph.Blocks.begin(), Made + 1, Dest}};
  std::set<Position> Seen;
  std::set<Place> Holders = {Dest};
  while (!Pending.empty()) {
    auto [Id, Next, Holder] = Pending.pop_back_val();
    const Block &Run = Graph.Blocks[Id];
    const auto Reach = [&](BlockId To) {
      if (const Position At{To, Graph.Blocks[To].Events.Begin, Holder};
          Seen.insert(At).second)
        Pending.push_back(At);
    };
    Fate Now = Fate::Kept;
    for (; Now == Fate::Kept && Next < Run.Events.End; ++Next) {
      Reach(Run.Unwind);
      Now = follow(Graph, Graph.Events[Next], Holder);
      Holders.insert(Holder);
    }
    if (Now == Fate::Used)
      return {};
    if (Now == Fate::Kept)
      llvm::for_each(Run.Successors, Reach);
  }
  if (llvm::any_of(Holders, [&](Place Each) { return isAliased(Graph, Each); }))
    return {};
  return Holders;
}

static Finding describe(Trail At, const std::set<Place> &Holders) {
  const bool IsLock = At.call()->RequestsLock ||
                      (At.call()->Entry && At.call()->Entry->takesLock());
  Finding Result(
      At, "the result of " + calleeOf(At, "this call") +
              " is never awaited, so " +
              (IsLock ? "the code after it runs without the lock or permit"
               : At.call()->IsInert ? "the work never runs"
                                    : "the code after it doesn't wait"));
  for (const Place Holder : llvm::reverse(Holders))
    if (const llvm::StringRef Name = Holder.root().name(); !Name.empty()) {
      Result.note(At.loc(),
                  "'" + Name +
                      (IsLock ? "' holds only the request"
                              : "' holds the work, but doesn't start it"));
      break;
    }
  Result.advise(
      {}, IsLock
              ? "await it with 'co_await', and keep any guard that it returns"
              : "await it with 'co_await', or spawn it");
  Result.Fix = At.rewrite(RewriteKind::AwaitResult);
  return Result;
}

Findings checkDiscardedTask(Core &Facts) {
  Findings Found;
  for (const Flow *Each : Facts.ownFlows()) {
    const Function &Graph = Each->Graph;
    std::optional<unsigned> Judged;
    for (const Point At : Each->points()) {
      const unsigned Index = At.node().Event;
      if (!At.is<action::Make, action::Invoke, action::Apply,
                 action::Start>() ||
          At.node().TaskDepth != 0 || Judged == Index)
        continue;
      const auto *Call = At.event().as<event::Call>();
      if (!Call || !Call->Dest.hasRoot(PathStep::Local) ||
          !Call->Dest.isInFrame() || !needsAwait(At, Graph.Calls[Call->Site]))
        continue;
      Judged = Index;
      if (const std::set<Place> Holders =
              findIdleHolders(Graph, Index, Call->Dest);
          !Holders.empty())
        Found.push_back(describe(
            Facts.All.trails().get(Graph, Index, At.event().Loc), Holders));
    }
  }
  return Found;
}

} // namespace awaitlint
