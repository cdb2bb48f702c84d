//===--- UnusedTasks.cpp - Lazy work that nothing runs --------------------===//
//
// One path that uses the work clears it, whatever the state on that path. So
// this follows the graph, and not the solver's alternatives.
//
//===----------------------------------------------------------------------===//

#include "checks/flow/dataflow/UnusedTasks.h"

namespace awaitlint {

static bool needsAwait(Trail Made, const States &After) {
  const Call &Site = *Made.call();
  if (Site.Entry)
    return Site.IsInert ? Site.Entry->Start == TaskStart::Lazy &&
                              Site.role() != FunctionRole::Immediate
                        : Site.Task && Site.Entry->takesLock();
  // A function that is no coroutine may return work that it has started.
  return Site.IsInert &&
         llvm::all_of(After,
                      [&](const State &Each) {
                        const std::optional<Fact> Task = Each.find(
                            FactKind::Task,
                            Made.function().Events[Made.index()].Dest);
                        return Task && !Task->has(Fact::Runs);
                      }) &&
         !After.empty();
}

namespace {
enum class Fate : uint8_t { Kept, Dropped, Used };
} // namespace

/// What \p Next does with the work in \p Holder, which it may move.
static Fate follow(const Function &Graph, const Event &Next, Place &Holder) {
  switch (Next.Kind) {
  case EventKind::EndScope:
    return Holder.root().number() >= Next.Value ? Fate::Dropped : Fate::Kept;
  case EventKind::Destroy:
    return Holder.isWithin(Next.Dest) ? Fate::Dropped : Fate::Kept;
  case EventKind::Measure:
    return Fate::Kept;
  case EventKind::Move:
  case EventKind::Store:
  case EventKind::Address:
    if (!Next.Source.overlaps(Holder))
      return Fate::Kept;
    // Only a reference that extends a temporary is sure to be its one name.
    if (Next.Kind == EventKind::Address && Next.Dest != Holder.root())
      return Fate::Used;
    Holder = Next.Dest;
    return Holder.hasRoot(PathStep::Local) && Holder.isInFrame() ? Fate::Kept
                                                                 : Fate::Used;
  default:
    return llvm::any_of(Graph.placesIn(Next),
                        [&](Place At) { return At.overlaps(Holder); })
               ? Fate::Used
               : Fate::Kept;
  }
}

/// Whether something other than its name may reach the variable \p Holder.
static bool isAliased(const Function &Graph, Place Holder) {
  return !Holder.root().name().empty() &&
         llvm::any_of(Graph.Events, [&](const Event &Each) {
           return Each.Dest.root() == Holder.root()
                      ? Each.Kind == EventKind::Own
                      : Each.Kind == EventKind::Address &&
                            Each.Source.root() == Holder.root();
         });
}

std::optional<Hazard> findUnusedTask(Trail Made, const States &After) {
  const Function &Graph = Made.function();
  const Place Dest = Graph.Events[Made.index()].Dest;
  if (!Dest.hasRoot(PathStep::Local) || !Dest.isInFrame() ||
      !needsAwait(Made, After))
    return std::nullopt;
  // Most work is awaited at once.
  if (Place Holder = Dest;
      Made.index() + 1 < Graph.Events.size() &&
      follow(Graph, Graph.Events[Made.index() + 1], Holder) == Fate::Used)
    return std::nullopt;
  const auto Home = llvm::find_if(Graph.Blocks, [&](const Block &Each) {
    return Each.Events.contains(Made.index());
  });

  Hazard Found{.Kind = HazardKind::UnusedTask, .At = Made};
  using Position = std::tuple<BlockId, unsigned, Place>;
  llvm::SmallVector<Position> Pending = {
      {Home - Graph.Blocks.begin(), Made.index() + 1, Dest}};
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
      return std::nullopt;
    if (Now == Fate::Kept)
      llvm::for_each(Run.Successors, Reach);
  }
  for (const Place Holder : Holders) {
    if (isAliased(Graph, Holder))
      return std::nullopt;
    if (!Holder.root().name().empty())
      Found.Object = Holder.root();
  }
  return Found;
}

} // namespace awaitlint
