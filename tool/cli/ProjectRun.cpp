//===--- ProjectRun.cpp - Lints the files that the call selects -----------===//

#include "tool/cli/ProjectRun.h"
#include "tool/cli/Files.h"
#include "tool/cli/Installation.h"
#include "tool/cli/Linking.h"
#include "tool/cli/Omissions.h"
#include "tool/cli/Runner.h"
#include "tool/cli/project/FileKinds.h"
#include "tool/cli/project/Planner.h"
#include "tool/cli/report/Fixes.h"
#include "tool/cli/report/Suppressions.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace awaitlint::cli {

using PathSet = std::set<std::string>;

static bool isLocatedIn(const Finding &Found, const PathSet &Files) {
  return Files.contains(Found.Where.File) ||
         any_of(Found.Notes, [&](const Label &Note) {
           return Files.contains(Note.Where.File);
         });
}

namespace {

/// The files that a source reads.
struct Includes {
  std::string Source;
  PathSet Files;
  bool IsComplete;
};

class ProjectRun {
public:
  ProjectRun(const Options &Call, const Project &Files, const Change *Changed,
             Runner &Workers)
      : Call(Call), Files(Files), Changed(Changed), Workers(Workers),
        Jobs(Files, Call.Checks, findPrefix() + "/include"),
        LeftOut(Files, Changed) {
    Results.Root = Files.root();
    if (const std::optional<std::string> Path = Files.databasePath())
      Results.Inputs.insert(*Path);
  }

  Expected<Report> run() {
    select();
    if (Error E = lintSources(Sources))
      return E;
    if (Error E = lintHeaders())
      return E;
    // What no source includes can only be parsed alone.
    if (Error E = lintSources(set_difference(NamedHeaders, Reached)))
      return E;
    if (Error E = checkCoverage())
      return E;
    Results.LeftOut = LeftOut.list(Reached, Results.Gaps.empty());
    Results.Uninstantiated = LeftOut.listUninstantiated();
    append_range(
        Results.Findings,
        Comments.audit(Results, Results.Gaps.empty() &&
                                    set_is_subset(Files.sources(), Sources)));
    Results.normalize();
    countHidden();
    return std::move(Results);
  }

private:
  void addGap(const std::string &File, const Twine &Reason) {
    Results.Gaps.try_emplace(
        File, ("'" + File + "' was not analysed: " + Reason).str());
  }

  void select() {
    if (Call.Files.Paths.empty()) {
      Sources = Files.sources();
      Results.ExcludedSources = Files.countExcluded("/");
      if (const auto Whole =
              expectedToOptional(Files.resolve(Files.sourceTree())))
        LeftOut.expect(*Whole);
    }
    for (const std::string &Path : Call.Files.Paths) {
      Expected<Target> Found = Files.resolve(Path);
      if (!Found) {
        addGap(canonicalPath(Path), toString(Found.takeError()));
        continue;
      }
      set_union(Sources, Found->Sources);
      set_union(Headers, Found->Headers);
      if (Found->IsFolder) {
        // Its sources may all lie behind links.
        if (all_of(Found->Sources,
                   [&](StringRef File) { return isWithin(File, Found->Path); }))
          Folders.push_back(Found->Path);
        LeftOut.expect(*Found);
        Results.ExcludedSources += Files.countExcluded(Found->Path);
      } else {
        set_union(NamedSources, Found->Sources);
        set_union(NamedHeaders, Found->Headers);
        Results.ExcludedSources += Files.excludes(Found->Path);
      }
    }
    for (const std::string &Header : NamedHeaders)
      Jobs.showHeader(Header);
  }

  /// Delivers in the order of \p List, so that every run reports the same.
  Error runJobs(StringRef Activity, ArrayRef<Job> List,
                function_ref<void(const Job &, Expected<JobResult>)> Deliver) {
    std::map<size_t, Expected<JobResult>> Ended;
    Error Outcome = Workers.run(Activity, List,
                                [&](size_t Number, Expected<JobResult> Result) {
                                  Ended.try_emplace(Number, std::move(Result));
                                });
    for (auto &[Number, Result] : Ended)
      Deliver(List[Number], std::move(Result));
    return Outcome;
  }

  /// Preprocesses, which is far faster than parsing, and keeps the jobs whose
  /// includes \p Wanted accepts.
  Error filterByIncludes(std::vector<Job> &List,
                         function_ref<bool(const Includes &)> Wanted) {
    for (Job &Work : List)
      Work.ScanOnly = true;
    std::vector<Job> Kept;
    Error Outcome = runJobs(
        "scanning", List, [&](const Job &Work, Expected<JobResult> Scan) {
          const std::optional<JobResult> Result =
              expectedToOptional(std::move(Scan));
          Includes Read{Work.File, {}, Result && Result->Errors.empty()};
          if (Result) {
            Read.Files.insert(Result->Files.begin(), Result->Files.end());
            LeftOut.add(*Result);
          }
          if (Wanted(Read))
            Kept.emplace_back(Work).ScanOnly = false;
        });
    List = std::move(Kept);
    return Outcome;
  }

  /// A source whose includes are not all known may read a changed file.
  bool isAffected(const Includes &Read) const {
    return !Changed || !Read.IsComplete ||
           any_of(Read.Files, [&](const std::string &File) {
             return Changed->touches(File);
           });
  }

  Error lintSources(const PathSet &Paths) {
    Expected<Plan> Planned = Jobs.plan(Paths);
    if (!Planned)
      return Planned.takeError();
    for (const auto &[File, Reason] : Planned->Unusable)
      addGap(File, Reason);
    for (const std::string &File : Planned->DeviceCode)
      if (NamedSources.contains(File))
        addGap(File, "it is compiled as CUDA or HIP");
      else
        LeftOut.add(File, Omission::DeviceCode);
    for (const Job &Work : Planned->Jobs)
      Reached.insert(Work.File);

    // A change to one source can cause a finding in any other that it is linked
    // with, so either all of them are linted or none.
    if (Changed && none_of(Paths, [&](const std::string &File) {
          return Changed->touches(File);
        })) {
      std::vector<Job> Affected = Planned->Jobs;
      auto NeedsLinting = [&](const Includes &Read) {
        set_union(Reached, Read.Files);
        return isAffected(Read);
      };
      if (Error E = filterByIncludes(Affected, NeedsLinting))
        return E;
      if (Affected.empty())
        return Error::success();
    }
    return lint(Planned->Jobs, /*OnlyIn=*/nullptr);
  }

  /// Looks outside the selection for the headers that none of it includes.
  Error lintHeaders() {
    const PathSet Wanted = set_difference(Headers, Reached);
    if (Wanted.empty())
      return Error::success();
    Expected<Plan> Planned =
        Jobs.plan(set_difference(Files.sources(), Sources));
    if (!Planned)
      return Planned.takeError();
    std::map<std::string, std::string> &Unknown = Planned->Unusable;
    auto NeedsLinting = [&](const Includes &Read) {
      if (!Read.IsComplete)
        Unknown.try_emplace(Read.Source, "it can't be preprocessed");
      const PathSet Shown = set_intersection(Wanted, Read.Files);
      set_union(Reached, Shown);
      return !Shown.empty() && isAffected(Read);
    };
    if (Error E = filterByIncludes(Planned->Jobs, NeedsLinting))
      return E;
    if (const PathSet Left = set_difference(Wanted, Reached); !Left.empty())
      for (const auto &[File, Reason] : Unknown)
        addGap(File, Reason + ", and it may include '" + *Left.begin() + "'");
    return lint(Planned->Jobs, &Wanted);
  }

  /// A file that has company is solved only when all have been parsed.
  Error lint(std::vector<Job> List, const PathSet *OnlyIn) {
    for (Job &Work : List) {
      Work.Exports = List.size() > 1 || Call.Stats;
      Work.Counts = Call.Stats;
    }
    const auto Fail = [&](const Job &Work, Error Reason) {
      addGap(Work.File, toString(std::move(Reason)));
    };
    std::vector<std::optional<JobResult>> Done(List.size());
    if (Error E = runJobs("linting", List,
                          [&](const Job &Work, Expected<JobResult> Result) {
                            if (Result)
                              Done[&Work - List.data()] = std::move(*Result);
                            else
                              Fail(Work, Result.takeError());
                          }))
      return E;
    if (Error E = solveTogether(Workers, List, Done, Fail))
      return E;
    for (auto &&[Work, Result] : zip(List, Done))
      if (Result)
        record(Work, std::move(*Result), OnlyIn);
    return Error::success();
  }

  /// Hooks take every `.h` for C++, also one that no C++ source includes.
  bool isOnlyForC(const Job &Work, const JobResult &Result) const {
    return NamedHeaders.contains(Work.File) && Files.databasePath() &&
           Result.HasCompileError && mayBeCHeader(Work.File);
  }

  bool mayEdit(const std::string &File) const {
    return !Files.excludes(File) &&
           (isWithin(File, Files.root()) || Sources.contains(File) ||
            Headers.contains(File));
  }

  void record(const Job &Work, JobResult Result, const PathSet *OnlyIn) {
    set_union(Results.Inputs, Result.Files);
    for (const std::string &Model : Work.Models)
      Results.Inputs.insert(canonicalPath(Model));
    if (isOnlyForC(Work, Result))
      return LeftOut.add(Work.File, Omission::CHeader);
    LeftOut.add(Result);
    Comments.add(Work, Result);
    Results.Checks.emplace(NolintRemark);
    for (const StringRef Check : split(*Work.Options.Checks, ','))
      if (!Check.starts_with('-'))
        Results.Checks.emplace(Check);
    for (const std::string &File : Result.Files) {
      if (Files.excludes(File) || (OnlyIn && !OnlyIn->contains(File)))
        continue;
      Reached.insert(File);
      Results.Files.insert(File);
    }
    for (Finding &Found : Result.Findings) {
      if (OnlyIn && !isLocatedIn(Found, *OnlyIn))
        continue;
      if (Found.IsFiltered || Files.excludes(Found.Where.File)) {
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

    if (Result.Errors.empty())
      Results.Sources.insert(Work.File);
    else
      Results.Gaps.try_emplace(Work.File,
                               "'" + Work.File + "' was not fully analysed");
    append_range(Results.Errors, Result.Errors);
    Results.Work.insert(Result.Work.begin(), Result.Work.end());
    for (const UnknownCall &Each : Result.Unknown)
      if (!Files.excludes(Each.Where.File))
        Results.Unknown.insert(Each);
    set_union(Results.Entries, Result.Entries);
    set_union(Results.Unlisted, Result.Unlisted);
    Results.Dump += Result.Dump;
  }

  /// What the configuration of one source hides, that of another may show.
  void countHidden() {
    for (const Finding &Found : Results.Findings)
      Hidden.erase({Found.Where, Found.Check});
    for (const Span &Where : make_first_range(Hidden))
      ++(Files.excludes(Where.File) ? Results.Excluded : Results.Filtered);
  }

  /// A run that looked at nothing must not pass.
  Error checkCoverage() {
    if (Reached.empty() && Results.Gaps.empty() &&
        (Folders.empty() || LeftOut.empty()))
      return createStringError("no file to lint: the call selects no C++ "
                               "source that is built and not excluded");
    auto ReachedWithin = [&](StringRef Folder) {
      return any_of(Reached,
                    [&](StringRef File) { return isWithin(File, Folder); });
    };
    for (const std::string &Folder : Folders)
      if (!ReachedWithin(Folder) && !Files.excludes(Folder))
        addGap(Folder, "it has no C++ file to lint");
    if (Changed && Results.Gaps.empty() &&
        !ReachedWithin(Changed->repository()))
      return createStringError(
          "--diff: no file to lint is in the repository '" +
          Changed->repository() + "'");
    return Error::success();
  }

  const Options &Call;
  const Project &Files;
  const Change *Changed;
  Runner &Workers;
  Planner Jobs;
  Omissions LeftOut;
  Suppressions Comments;
  Report Results;
  /// The places and checks of the findings that are filtered or excluded.
  std::set<std::pair<Span, std::string>> Hidden;

  PathSet Sources, Headers, NamedSources, NamedHeaders;
  std::vector<std::string> Folders;
  /// The files that were linted, or that a change was shown not to affect.
  PathSet Reached;
};

} // namespace

Expected<Report> lintProject(const Options &Call, const Project &Files,
                             const Change *Changed) {
  Expected<Runner> Workers = Runner::create(Call, Files.root());
  if (!Workers)
    return Workers.takeError();
  Expected<Report> Results = ProjectRun(Call, Files, Changed, *Workers).run();
  const Effort Spent = Workers->finish();
  if (Results)
    Results->Spent = Spent;
  return Results;
}

} // namespace awaitlint::cli
