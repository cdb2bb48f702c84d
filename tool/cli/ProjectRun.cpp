//===--- ProjectRun.cpp - Lints the files that the call selects -----------===//

#include "tool/cli/ProjectRun.h"
#include "tool/cli/Installation.h"
#include "tool/cli/Ledger.h"
#include "tool/cli/Linking.h"
#include "tool/cli/Runner.h"
#include "tool/cli/project/FileKinds.h"
#include "llvm/ADT/SetOperations.h"

using namespace llvm;

namespace awaitlint::cli {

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
        Chosen(select(Files, Call.Files.Paths)),
        Results(Chosen, Files.root(), Files.exclusions(), Changed) {
    for (const std::string &Header : Chosen.NamedHeaders)
      Jobs.showHeader(Header);
  }

  Expected<Report> run() {
    if (Error E = lintSources(Chosen.Sources))
      return E;
    if (Error E = lintHeaders())
      return E;
    // What no source includes can only be parsed alone.
    if (Error E =
            lintSources(set_difference(Chosen.NamedHeaders, Results.Reached)))
      return E;
    return Results.finish();
  }

private:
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
            Results.LeftOut.add(*Result);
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
    Results.addPlan(*Planned);

    // A change to one source can cause a finding in any other that it is linked
    // with, so either all of them are linted or none.
    if (Changed && none_of(Paths, [&](const std::string &File) {
          return Changed->touches(File);
        })) {
      std::vector<Job> Affected = Planned->Jobs;
      auto NeedsLinting = [&](const Includes &Read) {
        set_union(Results.Reached, Read.Files);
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
    const PathSet Wanted = set_difference(Chosen.Headers, Results.Reached);
    if (Wanted.empty())
      return Error::success();
    Expected<Plan> Planned =
        Jobs.plan(set_difference(Files.sources(), Chosen.Sources));
    if (!Planned)
      return Planned.takeError();
    std::map<std::string, std::string> &Unknown = Planned->Unusable;
    auto NeedsLinting = [&](const Includes &Read) {
      if (!Read.IsComplete)
        Unknown.try_emplace(Read.Source, "it can't be preprocessed");
      const PathSet Shown = set_intersection(Wanted, Read.Files);
      set_union(Results.Reached, Shown);
      return !Shown.empty() && isAffected(Read);
    };
    if (Error E = filterByIncludes(Planned->Jobs, NeedsLinting))
      return E;
    if (const PathSet Left = set_difference(Wanted, Results.Reached);
        !Left.empty())
      for (const auto &[File, Reason] : Unknown)
        Results.addGap(File,
                       Reason + ", and it may include '" + *Left.begin() + "'");
    return lint(Planned->Jobs, &Wanted);
  }

  /// A file that has company is solved only when all have been parsed.
  Error lint(std::vector<Job> List, const PathSet *OnlyIn) {
    for (Job &Work : List) {
      Work.Exports = List.size() > 1 || Call.Stats;
      Work.Counts = Call.Stats;
    }
    const auto Fail = [&](const Job &Work, Error Reason) {
      Results.addGap(Work.File, toString(std::move(Reason)));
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
      if (Result && isOnlyForC(Work, *Result))
        Results.LeftOut.add(Work.File, Omission::CHeader);
      else if (Result)
        Results.record(Work, std::move(*Result), OnlyIn);
    return Error::success();
  }

  /// Hooks take every `.h` for C++, also one that no C++ source includes.
  bool isOnlyForC(const Job &Work, const JobResult &Result) const {
    return Chosen.NamedHeaders.contains(Work.File) && Files.databasePath() &&
           Result.HasCompileError && mayBeCHeader(Work.File);
  }

  const Options &Call;
  const Project &Files;
  const Change *Changed;
  Runner &Workers;
  Planner Jobs;
  const Selection Chosen;
  Ledger Results;
};

} // namespace

Expected<Report> lintProject(const Options &Call, const Project &Files,
                             const Change *Changed) {
  Expected<Runner> Workers = Runner::create(Call, Files.root());
  if (!Workers)
    return Workers.takeError();
  Expected<Report> Results = ProjectRun(Call, Files, Changed, *Workers).run();
  const Effort Spent = Workers->finish();
  if (!Results)
    return Results;
  Results->Spent = Spent;
  if (const std::optional<std::string> Path = Files.databasePath())
    Results->Inputs.insert(*Path);
  return Results;
}

} // namespace awaitlint::cli
