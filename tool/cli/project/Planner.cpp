//===--- Planner.cpp - Turns source files into jobs -----------------------===//

#include "tool/cli/project/Planner.h"
#include "clang/Options/OptionUtils.h"
#include "clang/Tooling/ArgumentsAdjusters.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace clang::tooling;
using namespace llvm;

namespace awaitlint::cli {

/// Makes a command that only parses: it writes no file and gives no warning.
static void adjustArguments(Job &Work, const std::string &IncludeFolder) {
  CommandLineArguments &Arguments = Work.Arguments;
  auto Apply = [&](const ArgumentsAdjuster &Adjuster) {
    Arguments = Adjuster(Arguments, Work.File);
  };
  auto Prepend = [&](const CommandLineArguments &Extra) {
    Apply(getInsertArgumentAdjuster(Extra, ArgumentInsertPosition::BEGIN));
  };
  auto Append = [&](const CommandLineArguments &Extra) {
    Apply(getInsertArgumentAdjuster(Extra, ArgumentInsertPosition::END));
  };

  if (Work.Options.RemovedArgs)
    for (const std::string &Removed : *Work.Options.RemovedArgs)
      Arguments.erase(
          std::remove(Arguments.begin() + 1, Arguments.end(), Removed),
          Arguments.end());
  if (Work.Options.ExtraArgsBefore)
    Prepend(*Work.Options.ExtraArgsBefore);
  if (Work.Options.ExtraArgs)
    Append(*Work.Options.ExtraArgs);

  Apply(getClangStripOutputAdjuster());
  Apply(getClangSyntaxOnlyAdjuster());
  Apply(getClangStripDependencyFileAdjuster());
  Apply(getStripPluginsAdjuster());
  Prepend({"-resource-dir=" + clang::GetResourcesPath(AWAITLINT_CLANG_PATH)});
  Append({"-w", "-idirafter", IncludeFolder});
}

void Planner::showHeader(StringRef Header) {
  // The filter sees a header as the #include spells it, not by its real path.
  ShownHeaders.push_back("(^|/)" + Regex::escape(sys::path::filename(Header)) +
                         "$");
}

Error Planner::complete(Job &Work) {
  if (Error E = Options.forFile(Work.Arguments.back()).moveInto(Work.Options))
    return E;
  std::vector<std::string> Filters = ShownHeaders;
  if (!Work.Options.HeaderFilterRegex.value_or("").empty())
    Filters.push_back(*Work.Options.HeaderFilterRegex);
  Work.Options.HeaderFilterRegex = join(Filters, "|");
  adjustArguments(Work, IncludeFolder);
  return Error::success();
}

Expected<Plan> Planner::plan(const std::set<std::string> &Sources) {
  Plan Result;
  for (const std::string &File : Sources) {
    std::vector<Job> Jobs;
    if (Error E = Files.jobsFor(File).moveInto(Jobs))
      Result.Unusable[File] = toString(std::move(E));
    if (!Jobs.empty() && !sys::fs::exists(File)) {
      Result.Unusable[File] = "it is in the compilation database, but missing";
      continue;
    }

    std::set<std::pair<std::string, std::vector<std::string>>> Distinct;
    for (Job &Work : Jobs) {
      if (Error E = complete(Work))
        return E;
      if (Distinct.emplace(Work.Directory, Work.Arguments).second)
        Result.Jobs.push_back(std::move(Work));
    }
  }
  return Result;
}

} // namespace awaitlint::cli
