//===--- Planner.cpp - Turns source files into jobs -----------------------===//

#include "tool/cli/project/Planner.h"
#include "checks/tidy/Settings.h"
#include "tool/cli/Files.h"
#include "tool/cli/Installation.h"
#include "clang/Options/OptionUtils.h"
#include "clang/Tooling/ArgumentsAdjusters.h"
#include "llvm/Support/FileSystem.h"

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
  Prepend({"-resource-dir=" + clang::GetResourcesPath(findClang())});
  Append({"-w", "-Xclang", "-idirafter", "-Xclang", IncludeFolder});
}

static bool hasFlag(const Job &Work, ArrayRef<StringRef> Prefixes) {
  return any_of(Work.Arguments, [&](StringRef Argument) {
    return any_of(Prefixes,
                  [&](StringRef Start) { return Argument.starts_with(Start); });
  });
}

/// Lists the other commands that may be the right reading of a build's.
static void addFallbacks(Job &Work) {
  const auto With = [&](const CommandLineArguments &Arguments,
                        const CommandLineArguments &Extra) {
    return getInsertArgumentAdjuster(Extra, ArgumentInsertPosition::END)(
        Arguments, Work.File);
  };
  std::vector<CommandLineArguments> &Others = Work.Fallbacks;
  // The compiler's default may have coroutines, and it is never run to ask.
  if (!hasFlag(Work, {"-std", "--std", "-ansi", "--driver-mode=cl"}))
    Others.push_back(
        std::exchange(Work.Arguments, With(Work.Arguments, {"-std=gnu++20"})));
  // GCC lends these parts of C++20 to older standards.
  else if (is_contained(Work.Arguments, "-fconcepts") &&
           hasFlag(Work, {"-std=c++1", "-std=gnu++1"}))
    Others.push_back(With(Work.Arguments, {"-std=gnu++20"}));

  // A source of a unity build may rely on those before it.
  CommandLineArguments Includes;
  for (const std::string &Sibling : Work.Siblings)
    Includes.insert(Includes.end(),
                    {"-Xclang", "-include", "-Xclang", Sibling});
  if (Includes.empty())
    return;
  const size_t Alone = Others.size();
  Others.push_back(With(Work.Arguments, Includes));
  for (size_t I = 0; I < Alone; ++I)
    Others.push_back(With(Others[I], Includes));
}

Error Planner::complete(Job &Work) {
  // A build may reach a source through a link, far from its configuration.
  const std::string Place =
      isWithin(Work.File, Files.root()) ? Work.File : Work.Arguments.back();
  if (Error E = Options.forFile(Place).moveInto(Work.Options))
    return E;
  Work.Models = locateModels(Work.Options.CheckOptions, Place);
  append_range(Work.Models, Options.models());
  Work.Options.CheckOptions.erase("awaitlint.Models");
  Work.OwnFiles = OwnFiles;
  adjustArguments(Work, IncludeFolder);
  if (Work.IgnoreUnknownFlags)
    addFallbacks(Work);
  return Error::success();
}

Expected<Plan> Planner::plan(const std::set<std::string> &Sources) {
  Plan Result;
  for (const std::string &File : Sources) {
    Compilation Compiled;
    if (Error E = Files.compilationOf(File).moveInto(Compiled))
      Result.Unusable[File] = toString(std::move(E));
    std::vector<Job> &Jobs = Compiled.Jobs;
    if (Jobs.empty() && Compiled.IsDeviceCode)
      Result.DeviceCode.insert(File);
    if (!Jobs.empty() && !sys::fs::exists(File)) {
      Result.Unusable[File] = "it is in the compilation database, but missing";
      continue;
    }

    // The order of the database must not matter.
    std::map<std::pair<std::string, std::vector<std::string>>, Job> Distinct;
    for (Job &Work : Jobs) {
      if (Error E = complete(Work))
        return E;
      Distinct.try_emplace({Work.Directory, Work.Arguments}, Work);
    }
    append_range(Result.Jobs, make_second_range(Distinct));
  }
  return Result;
}

} // namespace awaitlint::cli
