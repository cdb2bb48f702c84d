//===--- Survey.cpp - Which files gain from the bodies in others ----------===//

#include "checks/flow/linking/Survey.h"
#include "checks/flow/dataflow/Solver.h"
#include "checks/flow/linking/Linker.h"
#include "clang/Basic/Stack.h"

namespace awaitlint {

/// Solves \p Roots, and returns what tells their hazards from others.
static auto hazardsOf(Solver &Engine, llvm::ArrayRef<FunctionId> Roots) {
  std::set<std::tuple<HazardKind, clang::SourceLocation, clang::SourceLocation,
                      clang::SourceLocation, unsigned, CancelGrade, FalseCap>>
      Keys;
  const auto EndOf = [](Trail Path) {
    return Path ? Path.last().loc() : clang::SourceLocation();
  };
  for (const FunctionId Root : Roots)
    if (const Summary *Solved = Engine.rootSummaryOf(Root))
      for (const Hazard &Each : Solved->Hazards)
        Keys.emplace(Each.Kind, Each.At.loc(), EndOf(Each.Via), EndOf(Each.Use),
                     Each.Flags, Each.Grade, Each.Obstacle);
  return Keys;
}

/// Every hazard needs a task, an await or a call that a model describes as
/// work.
static bool involvesWork(const Function &Graph) {
  return Graph.IsCoroutine || llvm::any_of(Graph.Calls, [](const Call &Each) {
           return Each.IsAwaitable || Each.Task || startsWork(Each.role());
         });
}

void Survey::add(const Survey &Other) {
  for (const auto Kind : {&Survey::Operands, &Survey::Spawns}) {
    (this->*Kind).Total += (Other.*Kind).Total;
    (this->*Kind).Unknown += (Other.*Kind).Unknown;
  }
  Callees.insert(Other.Callees.begin(), Other.Callees.end());
}

llvm::Expected<Survey> surveyBundles(llvm::ArrayRef<std::string> Bundles,
                                     llvm::ArrayRef<unsigned> Configurations,
                                     bool Counts) {
  clang::noteBottomOfStack();
  // With no source manager, a location is just a number for its position.
  std::map<FilePosition, unsigned> Positions;
  const auto Location = [&](const FilePosition &Where) {
    return clang::SourceLocation::getFromRawEncoding(
        Positions.try_emplace(Where, Positions.size() + 1).first->second);
  };
  Linker Functions;
  std::vector<std::vector<FunctionId>> Roots;
  for (const auto &[Bytes, Configuration] :
       llvm::zip_equal(Bundles, Configurations))
    if (llvm::Error Failure = Functions.load(Bytes, Location, Configuration)
                                  .moveInto(Roots.emplace_back()))
      return Failure;

  const auto Working = Functions.findCallers([&](FunctionId Id) {
    return Functions.hasBody(Id) && involvesWork(Functions.function(Id));
  });
  const auto Crossing = Functions.findCallers([&](FunctionId Id) {
    return !Functions.hasBody(Id) && Functions.definitionOf(Id) != NoFunction;
  });

  Survey Result;
  const uint64_t MaxSteps = Functions.maxSteps();
  // The files share one solver, or each would solve most of the project again.
  Solver Linked(Functions, MaxSteps);
  for (std::vector<FunctionId> &Own : Roots) {
    std::vector<unsigned> &Needs = Result.Needs.emplace_back();
    llvm::erase_if(Own, [&](FunctionId Id) {
      return !Working.contains(Id) || !(Counts || Crossing.contains(Id));
    });
    Linked.renewQuotas();
    const auto Hazards = hazardsOf(Linked, Own);
    Solver Alone(Functions, MaxSteps);
    Functions.IsLinking = false;
    const bool Changes = Hazards != hazardsOf(Alone, Own);
    Functions.IsLinking = true;
    // A file that leads to a skipped function must get to name it.
    if (Changes || !Linked.skipped().empty())
      Needs = Functions.findBundlesBelow(Own);
  }

  for (const auto &[Key, Callee] : Linked.Sites) {
    Coverage &Count =
        Key.first == WorkUse::Raced ? Result.Operands : Result.Spawns;
    ++Count.Total;
    Count.Unknown += Callee ? 1 : 0;
    if (Callee && !Callee->empty())
      Result.Callees.insert(*Callee);
  }
  return Result;
}

} // namespace awaitlint
