//===--- Ledger.cpp - Gathers the results of a run ------------------------===//

#include "tool/cli/Ledger.h"
#include "tool/cli/Files.h"
#include "tool/cli/report/Fixes.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace awaitlint::cli {

Ledger::Ledger(const Selection &Chosen, StringRef Root,
               const Exclusions &Excluded, const Change *Changed)
    : LeftOut(Chosen, Root, Excluded, Changed), Chosen(Chosen),
      Excluded(Excluded), Changed(Changed) {
  Results.Root = Root;
  Results.ExcludedSources = Chosen.ExcludedSources;
  for (const auto &[File, Reason] : Chosen.Unusable)
    addGap(File, Reason);
}

void Ledger::addGap(const std::string &File, const Twine &Reason) {
  Results.Gaps.try_emplace(
      File, ("'" + File + "' was not analysed: " + Reason).str());
}

void Ledger::addPlan(const Plan &Planned) {
  for (const auto &[File, Reason] : Planned.Unusable)
    addGap(File, Reason);
  for (const std::string &File : Planned.DeviceCode)
    if (Chosen.NamedSources.contains(File))
      addGap(File, "it is compiled as CUDA or HIP");
    else
      LeftOut.add(File, Omission::DeviceCode);
  for (const Job &Work : Planned.Jobs)
    Reached.insert(Work.File);
}

static bool isLocatedIn(const Finding &Found, const PathSet &Files) {
  return Files.contains(Found.Where.File) ||
         any_of(Found.Notes, [&](const Label &Note) {
           return Files.contains(Note.Where.File);
         });
}

bool Ledger::mayEdit(const std::string &File) const {
  return !Excluded.contains(File) &&
         (isWithin(File, Results.Root) || Chosen.Sources.contains(File) ||
          Chosen.Headers.contains(File));
}

void Ledger::addFindings(JobResult &Result, const PathSet *OnlyIn) {
  for (Finding &Found : Result.Findings) {
    if (OnlyIn && !isLocatedIn(Found, *OnlyIn))
      continue;
    if (Found.IsFiltered || Excluded.contains(Found.Where.File)) {
      if (!Changed || Changed->touches(Found))
        Hidden.emplace(Found.Where, Found.Check);
      continue;
    }
    // An edit that rests on a broken AST is not surely right.
    if (const auto Fix = fixOf(Found);
        Fix &&
        (!Result.Errors.empty() || any_of(Fix->Edits, [&](const Edit &Each) {
          return !mayEdit(Each.Where.File);
        })))
      dropFix(Found);
    Results.Findings.push_back(std::move(Found));
  }
}

void Ledger::record(const Job &Work, JobResult Result, const PathSet *OnlyIn) {
  set_union(Results.Inputs, Result.Files);
  for (const std::string &Model : Work.Models)
    Results.Inputs.insert(canonicalPath(Model));
  LeftOut.add(Result);
  Comments.add(Work, Result);
  Results.Checks.emplace(NolintRemark);
  for (const StringRef Check : split(*Work.Options.Checks, ','))
    if (!Check.starts_with('-'))
      Results.Checks.emplace(Check);
  for (const std::string &File : Result.Files) {
    if (Excluded.contains(File) || (OnlyIn && !OnlyIn->contains(File)))
      continue;
    Reached.insert(File);
    Results.Files.insert(File);
  }
  addFindings(Result, OnlyIn);

  if (Result.Errors.empty())
    Results.Sources.insert(Work.File);
  else
    Results.Gaps.try_emplace(Work.File,
                             "'" + Work.File + "' was not fully analysed");
  append_range(Results.Errors, Result.Errors);
  Results.Work.insert(Result.Work.begin(), Result.Work.end());
  for (const UnknownCall &Each : Result.Unknown)
    if (!Excluded.contains(Each.Where.File))
      Results.Unknown.insert(Each);
  set_union(Results.Entries, Result.Entries);
  set_union(Results.Unlisted, Result.Unlisted);
  Results.Dump += Result.Dump;
}

/// What the configuration of one source hides, that of another may show.
void Ledger::countHidden() {
  for (const Finding &Found : Results.Findings)
    Hidden.erase({Found.Where, Found.Check});
  for (const Span &Where : make_first_range(Hidden))
    ++(Excluded.contains(Where.File) ? Results.Excluded : Results.Filtered);
}

/// A run that looked at nothing must not pass.
Error Ledger::checkCoverage() {
  if (Reached.empty() && Results.Gaps.empty() &&
      (Chosen.Folders.empty() || LeftOut.empty()))
    return createStringError("no file to lint: the call selects no C++ "
                             "source that is built and not excluded");
  auto ReachedWithin = [&](StringRef Folder) {
    return any_of(Reached,
                  [&](StringRef File) { return isWithin(File, Folder); });
  };
  for (const std::string &Folder : Chosen.Folders)
    if (!ReachedWithin(Folder) && !Excluded.contains(Folder))
      addGap(Folder, "it has no C++ file to lint");
  if (Changed && Results.Gaps.empty() && !ReachedWithin(Changed->repository()))
    return createStringError("--diff: no file to lint is in the repository '" +
                             Changed->repository() + "'");
  return Error::success();
}

Expected<Report> Ledger::finish() {
  if (Error E = checkCoverage())
    return E;
  Results.LeftOut = LeftOut.list(Reached, Results.Gaps.empty());
  Results.Uninstantiated = LeftOut.listUninstantiated();
  append_range(Results.Findings,
               Comments.audit(Results, Results.Gaps.empty() && Chosen.IsWhole));
  Results.normalize();
  countHidden();
  return std::move(Results);
}

} // namespace awaitlint::cli
