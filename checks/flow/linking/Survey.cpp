//===--- Survey.cpp - Which files gain from the bodies in others ----------===//

#include "checks/flow/linking/Survey.h"
#include "checks/flow/dataflow/Solver.h"
#include "checks/flow/linking/Linker.h"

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
    for (const Hazard &Each : Engine.rootSummaryOf(Root)->Hazards)
      Keys.emplace(Each.Kind, Each.At.loc(), EndOf(Each.Via), EndOf(Each.Use),
                   Each.Flags, Each.Grade, Each.Obstacle);
  return Keys;
}

void Survey::add(const Survey &Other) {
  for (const auto Kind : {&Survey::Operands, &Survey::Spawns}) {
    (this->*Kind).Total += (Other.*Kind).Total;
    (this->*Kind).Unknown += (Other.*Kind).Unknown;
  }
  Callees.insert(Other.Callees.begin(), Other.Callees.end());
}

llvm::Expected<Survey> surveyBundles(llvm::ArrayRef<std::string> Bundles) {
  // With no source manager, a location is just a number for its position.
  std::map<FilePosition, unsigned> Positions;
  const auto Location = [&](const FilePosition &Where) {
    return clang::SourceLocation::getFromRawEncoding(
        Positions.try_emplace(Where, Positions.size() + 1).first->second);
  };
  Linker Functions;
  std::vector<std::vector<FunctionId>> Roots;
  for (const std::string &Bytes : Bundles)
    if (llvm::Error Failure =
            Functions.load(Bytes, Location).moveInto(Roots.emplace_back()))
      return Failure;

  Survey Result;
  Solver::WorkSites Sites;
  for (const std::vector<FunctionId> &Own : Roots) {
    Solver Linked(Functions);
    Solver Alone(Functions);
    Functions.IsLinking = true;
    const auto Hazards = hazardsOf(Linked, Own);
    std::set<unsigned> Used = std::exchange(Functions.Used, {});
    Functions.IsLinking = false;
    if (!Used.empty() && Hazards == hazardsOf(Alone, Own))
      Used.clear();
    Result.Needs.push_back(std::move(Used));
    Sites.merge(Linked.Sites);
  }

  for (const auto &[Key, Callee] : Sites) {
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
