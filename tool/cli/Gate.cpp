//===--- Gate.cpp - Lints, filters, fixes and reports ---------------------===//

#include "tool/cli/Gate.h"
#include "checks/model/Model.h"
#include "tool/cli/Files.h"
#include "tool/cli/Fixing.h"
#include "tool/cli/OutputFiles.h"
#include "tool/cli/ProjectRun.h"
#include "tool/cli/output/Coverage.h"
#include "tool/cli/output/Formats.h"
#include "tool/cli/output/Summary.h"
#include "tool/cli/report/Baseline.h"
#include "tool/cli/shards/Merge.h"
#include "tool/cli/shards/Shard.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace awaitlint::cli {

namespace {

/// What decides which findings count.
struct Filters {
  std::optional<Baseline> Known;
  std::optional<Change> Changed;
};

} // namespace

static Expected<Filters> readFilters(const Options &Call,
                                     const std::string &Root) {
  Filters Result;
  if (Call.BaselinePath)
    if (Error E = Baseline::read(*Call.BaselinePath).moveInto(Result.Known))
      return E;
  if (Result.Known)
    Result.Known->followRenames(Root);
  if (Call.Revision)
    if (Error E = Change::since(*Call.Revision, Root).moveInto(Result.Changed))
      return createStringError("--diff " + *Call.Revision + ": " +
                               toString(std::move(E)));
  return Result;
}

static Expected<Report>
runAndFilter(const Options &Call, const std::string &Root,
             function_ref<Expected<Report>(const Change *)> Run) {
  Expected<Filters> Filter = readFilters(Call, Root);
  if (!Filter)
    return Filter.takeError();
  const Change *Changed = Filter->Changed ? &*Filter->Changed : nullptr;
  Expected<Report> Results = Run(Changed);
  if (!Results)
    return Results;

  if (Filter->Known)
    Filter->Known->apply(*Results);
  if (Changed)
    Results->Untouched =
        std::erase_if(Results->Findings, [&](const Finding &Found) {
          return !Changed->touches(Found);
        });
  return Results;
}

static Error writeBaseline(StringRef Path, Report &Results) {
  if (Results.status() == ExitStatus::Incomplete) {
    errs() << "awaitlint: the baseline is not written after an error\n";
    return Error::success();
  }
  const Baseline Accepted = Baseline::of(Results);
  Accepted.apply(Results);
  return Accepted.write(Path);
}

static bool wantsColor(ColorChoice Choice, const raw_ostream &OS) {
  if (Choice != ColorChoice::Auto)
    return Choice == ColorChoice::Always;
  return OS.has_colors() &&
         sys::Process::GetEnv("NO_COLOR").value_or("").empty();
}

static void print(const Report &Results, OutputFormat Format, ColorChoice Color,
                  raw_ostream &OS) {
  switch (Format) {
  case OutputFormat::Text:
    OS.enable_colors(wantsColor(Color, OS));
    OS << Results.Dump;
    return printText(Results, OS);
  case OutputFormat::Json:
    return printJson(Results, OS);
  case OutputFormat::Sarif:
    return printSarif(Results, OS);
  case OutputFormat::GitLab:
    return printGitLab(Results, OS);
  case OutputFormat::GitHub:
    return printGitHub(Results, OS);
  case OutputFormat::Html:
    return printHtml(Results, OS);
  }
}

static Error publish(const Report &Results, const Options &Call) {
  if (!Call.OutputPath) {
    print(Results, Call.Format, Call.Color, outs());
    return Error::success();
  }
  // The log of a failed job should say why, while the file feeds a service.
  if (Call.Format != OutputFormat::Text)
    print(Results, OutputFormat::Text, Call.Color, outs());
  std::string Contents;
  raw_string_ostream Stream(Contents);
  print(Results, Call.Format, Call.Color, Stream);
  return writeFile(*Call.OutputPath, Contents);
}

static Expected<Project> openProject(const Options &Call) {
  // The checks would say the same, but only after every file was parsed.
  if (!Call.Checks.Models.empty() || !Call.Checks.WithoutModels.empty())
    if (Error E = Model::load(Call.Checks.Models, {}, Call.Checks.WithoutModels)
                      .takeError())
      return E;
  return Project::open(Call.Files);
}

Expected<ExitStatus> runCoverage(const Options &Call) {
  Expected<Project> Files = openProject(Call);
  if (!Files)
    return Files.takeError();
  Report Results;
  if (Error E = lintProject(Call, *Files, nullptr).moveInto(Results))
    return E;
  printStarterModel(Results, outs());
  outs().flush();
  Results.Findings.clear();
  errs().enable_colors(wantsColor(Call.Color, errs()));
  printText(Results, errs());
  printProblems(Results, errs());
  return Results.status();
}

static Expected<Report> lintAndFix(const Options &Call) {
  Expected<Project> Files = openProject(Call);
  if (!Files)
    return Files.takeError();
  const auto Lint = [&] {
    return runAndFilter(Call, Files->root(), [&](const Change *Changed) {
      return lintProject(Call, *Files, Changed);
    });
  };
  Report Results;
  if (Error E = Lint().moveInto(Results))
    return E;
  if (Error E = checkOutputFiles(Call, Results.Inputs))
    return E;
  if (Call.Fix)
    if (Error E = fixUntilStable(Results, Call.UnsafeFixes, Lint))
      return E;
  return Results;
}

static Expected<Report> merge(const Options &Call) {
  Expected<Part> Whole = joinParts(Call);
  if (!Whole)
    return Whole.takeError();
  Expected<Report> Results =
      runAndFilter(Call, std::string(Whole->Root), [&](const Change *Changed) {
        return solveParts(Call, std::move(*Whole), Changed);
      });
  if (Results)
    if (Error E = checkOutputFiles(Call, Results->Inputs))
      return E;
  return Results;
}

Expected<ExitStatus> runGate(const Options &Call) {
  if (Error E = claimOutputFiles(Call))
    return E;
  if (Call.ShardCount != 0) {
    Expected<Project> Files = openProject(Call);
    if (Error E = Files ? runShard(Call, *Files) : Files.takeError())
      return E;
    return ExitStatus::Clean;
  }

  Report Results;
  if (Error E = (Call.Action == Command::Merge ? merge(Call) : lintAndFix(Call))
                    .moveInto(Results))
    return E;
  if (Call.NewBaselinePath)
    if (Error E = writeBaseline(*Call.NewBaselinePath, Results))
      return E;

  if (Error E = publish(Results, Call))
    return E;
  outs().flush();
  printProblems(Results, errs());
  for (const std::string &Name : Results.Unlisted)
    errs() << "awaitlint: no entry for '" << Name << "'\n";
  if (Call.Stats)
    printStatistics(Results, errs());
  if (!Call.Quiet)
    printSummary(Results, errs());
  return Results.status();
}

} // namespace awaitlint::cli
