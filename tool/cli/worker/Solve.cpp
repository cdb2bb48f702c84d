//===--- Solve.cpp - Runs the checks on a file's bundle -------------------===//

#include "tool/cli/worker/Solve.h"
#include "checks/project/Coverage.h"
#include "checks/project/Linker.h"
#include "checks/project/PackedArrays.h"
#include "checks/tidy/AsyncCheck.h"
#include "tool/cli/Overlay.h"
#include "tool/cli/cache/Inputs.h"
#include "tool/cli/project/FileKinds.h"
#include "tool/cli/worker/Collector.h"
#include "tool/cli/worker/Identity.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace awaitlint::cli {

static std::vector<WorkSite> listWork(const Core &Facts,
                                      const SourceManager &Sources) {
  std::set<std::tuple<SourceLocation, WorkUse, const CallSite *>> Found;
  for (const Flow *Each : Facts.flows())
    for (const auto &[Use, Task] : Each->Work) {
      const bool IsUnknown = Task.Body == NoFunction &&
                             Task.site().Body == awaitlint::Visibility::Hidden;
      Found.emplace(Task.Origin.last().loc(), Use,
                    IsUnknown ? &Task.site() : nullptr);
    }
  std::vector<WorkSite> Sites;
  for (const auto &[Location, Use, Unknown] : Found)
    Sites.push_back({lineOf(Location, Sources), Use == WorkUse::Spawned,
                     Unknown != nullptr, Unknown ? Unknown->Name : ""});
  return Sites;
}

std::vector<UnknownCall> listUnknown(Core &Facts,
                                     const SourceManager &Sources) {
  std::set<UnknownCall> Calls;
  for (const auto &[What, Location, IsAwaitable] : findGaps(Facts))
    Calls.insert(
        {What->Why, What->Name, lineOf(Location, Sources), IsAwaitable});
  return {Calls.begin(), Calls.end()};
}

std::string packCopies(const FileTexts &Copies) {
  std::string Bytes;
  for (const auto &[Path, Text] : Copies) {
    appendArray(Bytes, Path);
    appendArray(Bytes, Text + '\0');
  }
  return Bytes;
}

static std::vector<llvm::MemoryBufferRef> unpackCopies(StringRef Bytes) {
  std::vector<llvm::MemoryBufferRef> Copies;
  llvm::BinaryStreamReader Input(Bytes, llvm::endianness::native);
  while (!Input.empty()) {
    const StringRef Path = readText(Input);
    Copies.emplace_back(readText(Input).drop_back(), Path);
  }
  return Copies;
}

JobResult solve(const Job &Work, const Library &All, StringRef Copies) {
  noteBottomOfStack();
  JobResult Result;
  Result.AfterParse = Usage::now();

  Inputs Read(Work.Root);
  TidySetup Tidy(Work);
  FileManager Files({}, overlay(Read.record(), unpackCopies(Copies)));
  SourceManager Sources(*Tidy.Engine, Files);
  Tidy.Context.setCurrentFile(Work.File);

  SourceEntries Entries(Sources, Work.Root);
  Linker Functions(All, *Work.Solves, Entries);
  // The process is about to end, so the flows are not freed.
  Solution *Solved = nullptr;
  for (const Rule &Each : Rules) {
    if (!Tidy.Context.isCheckEnabled(Each.Name))
      continue;
    AsyncCheck Check(Each, &Tidy.Context);
    if (!Solved)
      Solved =
          new Solution(Functions, Functions.findRoots(), Check.readOptions());
    Check.report(*Solved, Sources);
  }

  const LangOptions Language = modernLanguage();
  const SourceView Code{Sources, Language, [&](SourceLocation Location) {
                          return findEnclosingFunction(
                              Location, Functions.outline(), Sources);
                        }};
  Tidy.Diagnostics.collect(&Code, Result);
  if (Solved)
    Result.Unknown = listUnknown(Solved->core(), Sources);
  if (Work.Counts && Solved)
    Result.Work = listWork(Solved->core(), Sources);
  Result.Lookups = Functions.lookups();
  Result.Manifest = Read.manifest();
  Result.AfterAnalysis = Usage::now();
  return Result;
}

} // namespace awaitlint::cli
