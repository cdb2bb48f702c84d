//===--- Thinning.cpp - Keeps a summary from growing with depth -----------===//

#include "checks/flow/dataflow/Thinning.h"
#include "checks/flow/dataflow/Alternatives.h"

namespace awaitlint {

static constexpr unsigned MaxAlike = 4;

namespace {
/// Admits the first few trails that come under each key.
template <typename... Key> class Quota {
public:
  bool admits(Trail Path, Key... Under) {
    llvm::SmallVector<Trail, MaxAlike> &Known = Admitted[{Under...}];
    if (Known.size() != MaxAlike && !llvm::is_contained(Known, Path))
      Known.push_back(Path);
    return llvm::is_contained(Known, Path);
  }

private:
  std::map<std::tuple<Key...>, llvm::SmallVector<Trail, MaxAlike>> Admitted;
};
} // namespace

static bool leadsDown(const Function &Graph, Trail Path) {
  return Path.startsIn(Graph) && Path.next();
}

/// What lies between the ends of a mark's trail only words the notes.
static void mergeMarks(const Function &Graph, States &Exits) {
  std::map<std::pair<unsigned, Trail>, Trail> First;
  bool Changed = false;
  for (State &Exit : Exits)
    for (Fact Mark :
         Exit.extract([](const Fact &Each) { return Each.isMark(); })) {
      for (Trail *Path : {&Mark.Origin, &Mark.Cause, &Mark.Via, &Mark.Use})
        if (leadsDown(Graph, *Path)) {
          const Trail Kept =
              First.try_emplace({Path->index(), Path->last()}, *Path)
                  .first->second;
          Changed |= std::exchange(*Path, Kept) != Kept;
        }
      Exit.add(Mark);
    }
  if (Changed)
    Exits = Alternatives::merged(std::move(Exits));
}

void thin(const Function &Graph, Summary &Solved) {
  mergeMarks(Graph, Solved.Returns);
  mergeMarks(Graph, Solved.Throws);

  Quota<unsigned, Trail> Spawns;
  const auto IsSurplus = [&](Trail Spawn) {
    return leadsDown(Graph, Spawn) &&
           !Spawns.admits(Spawn, Spawn.index(), Spawn.last());
  };
  // An effect is matched with a fact by its trail.
  std::set<Trail> InFacts;
  for (State &Exit : llvm::concat<State>(Solved.Returns, Solved.Throws)) {
    Exit.erase([&](const Fact &Each) {
      return Each.is(FactKind::Spawned, FactKind::Borrowed) &&
             IsSurplus(Each.Origin);
    });
    for (const Fact &Each : Exit.facts())
      InFacts.insert(Each.Origin);
  }

  Quota<Effect, const FunctionEntry *> Steps;
  std::erase_if(Solved.Does, [&](const Effect &Done) {
    if (!InFacts.contains(Done.Task) && IsSurplus(Done.Task))
      return true;
    if (!leadsDown(Graph, Done.Where) || InFacts.contains(Done.Where))
      return false;
    Effect Anywhere = Done;
    Anywhere.Where = {};
    const Call *Site = Done.Where.last().call();
    return !Steps.admits(Done.Where, Anywhere, Site ? Site->Entry : nullptr);
  });

  // Such hazards rise through every caller, and one finding covers each call.
  Quota<unsigned, HazardKind> Calls;
  std::erase_if(Solved.Hazards, [&](const Hazard &Each) {
    return Each.isPresumed() && leadsDown(Graph, Each.At) &&
           !Calls.admits(Each.At, Each.At.index(), Each.Kind);
  });
}

} // namespace awaitlint
