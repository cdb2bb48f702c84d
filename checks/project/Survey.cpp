//===--- Survey.cpp - Which files gain from the bodies in others ----------===//

#include "checks/project/Survey.h"
#include "checks/core/Core.h"
#include "checks/project/Linker.h"
#include "checks/rules/Rules.h"
#include "clang/Basic/Stack.h"

namespace awaitlint {

/// What tells the findings in the functions of the bundle \p Own from others.
static auto findingsOf(Linker &Functions, Flows &Resolved,
                       llvm::ArrayRef<FunctionId> Roots) {
  std::set<std::pair<clang::SourceLocation, std::string>> Keys;
  if (Roots.empty())
    return Keys;
  const auto IsOwn = [&](FunctionId Id) {
    return Functions.haveOneOrigin(Id, Roots.front());
  };
  Core Facts(Resolved, Roots, IsOwn, [](llvm::StringRef) { return true; });
  for (const Rule &Each : Rules)
    for (const Finding &Found : Each.Check(Facts)) {
      Keys.emplace(Found.Warning.Loc, Found.Warning.Text);
      for (const Remark &Note : Found.Notes)
        Keys.emplace(Note.Loc, Note.Text);
    }
  return Keys;
}

static void countWork(Flows &Resolved, llvm::ArrayRef<FunctionId> Roots,
                      Survey &Result) {
  const Core Facts(Resolved, Roots, [](FunctionId) { return true; }, {});
  std::map<std::pair<WorkUse, clang::SourceLocation>, const CallSite *> Unknown;
  for (const Flow *Each : Facts.flows())
    for (const auto &[Use, Task] : Each->Work) {
      const CallSite *&Site = Unknown[{Use, Task.Origin.last().loc()}];
      if (Task.Body == NoFunction && Task.site().Body == Visibility::Hidden)
        Site = &Task.site();
    }
  for (const auto &[Key, Site] : Unknown) {
    Coverage &Count =
        Key.first == WorkUse::Raced ? Result.Operands : Result.Spawns;
    ++Count.Total;
    Count.Unknown += Site ? 1 : 0;
    if (Site && !Site->Name.empty())
      Result.Callees.insert(Site->Name);
  }
}

/// Every hazard needs a task, an await or a call that a model describes as
/// work.
static bool involvesWork(const Function &Graph) {
  return Graph.IsCoroutine ||
         llvm::any_of(Graph.Calls, [](const CallSite &Each) {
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
  // The files share their flows, or each would make most of the project's
  // again.
  Flows Linked(Functions, MaxSteps);
  std::vector<FunctionId> AllRoots;
  for (std::vector<FunctionId> &Own : Roots) {
    std::vector<unsigned> &Needs = Result.Needs.emplace_back();
    llvm::erase_if(Own, [&](FunctionId Id) { return !Working.contains(Id); });
    llvm::append_range(AllRoots, Own);
    if (llvm::none_of(Own,
                      [&](FunctionId Id) { return Crossing.contains(Id); }))
      continue;
    const auto Found = findingsOf(Functions, Linked, Own);
    Flows Alone(Functions, MaxSteps);
    Functions.IsLinking = false;
    const bool Changes = Found != findingsOf(Functions, Alone, Own);
    Functions.IsLinking = true;
    // A file that leads to a skipped function must get to name it.
    if (Changes || !Linked.skipped().empty())
      Needs = Functions.findBundlesBelow(Own);
  }
  if (Counts)
    countWork(Linked, AllRoots, Result);
  return Result;
}

} // namespace awaitlint
