//===--- ResultCache.cpp - Results of earlier runs ------------------------===//

#include "tool/cli/cache/ResultCache.h"
#include "tool/cli/Files.h"
#include "tool/cli/cache/Relocation.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace awaitlint::cli {

Expected<std::string> identifyTool(StringRef Executable) {
  Expected<std::string> Program = readFile(Executable);
  if (!Program)
    return Program;
  std::vector<std::string> Fields = {std::move(*Program),
                                     clang::getClangFullVersion()};
  for (const StringRef Name : {"CPATH", "CPLUS_INCLUDE_PATH",
                               "EXTERNAL_INCLUDE", "INCLUDE", "SDKROOT"})
    Fields.push_back(sys::Process::GetEnv(Name).value_or(""));
  return makeKey(Fields);
}

std::vector<std::string> describeCompiler(const Job &Work, StringRef Tool) {
  std::vector<std::string> Fields = {Tool.str(), Work.Directory,
                                     utostr(Work.IgnoreUnknownFlags)};
  for (const std::string &Argument : drop_end(Work.Arguments)) {
    Fields.push_back(Argument);
    if (Argument.ends_with("=native"))
      Fields.emplace_back(sys::getHostCPUName());
  }
  return Fields;
}

std::string ResultCache::keyOf(const Job &Work, StringRef Source) const {
  std::vector<std::string> Fields = describeCompiler(Work, Tool);
  Fields.insert(Fields.end(), {Work.Arguments.back(), Work.File,
                               clang::tidy::configurationAsText(Work.Options)});
  for (const std::vector<std::string> &List : {Work.Models, Work.OwnFiles})
    Fields.push_back(join(List, "\n"));
  for (const std::vector<std::string> &Arguments : Work.Fallbacks)
    append_range(Fields, Arguments);
  for (const Spelling &Each : Work.Spellings)
    Fields.insert(Fields.end(), {Each.RealPath, Each.Written});
  for (std::string &Field : Fields)
    Field = replaceFolder(Field, Root, AnyRoot);
  // A filter may match the path of the checkout itself.
  Fields.insert(Fields.end(),
                {filtersHeaders(Work) ? Root : "", utostr(Work.ScanOnly),
                 utostr(Work.Exports), utostr(Work.FullParse),
                 utostr(Work.Solves.has_value()),
                 utostr(Work.Solves && Work.Counts), digest(Source)});
  return makeKey(Fields);
}

// An entry is the root that it was made in, a null, and the result.

std::optional<JobResult> ResultCache::find(StringRef Key) {
  const std::optional<Store::Entry> Found = Entries.load(Key);
  if (!Found)
    return std::nullopt;
  const auto [OldRoot, Text] = Found->Contents.split('\0');
  JobResult Result;
  if (errorToBool(deserialize(Text, Result)) ||
      !Disk.confirm(std::exchange(Result.Manifest, {})) ||
      (OldRoot != Root && !moveResult(Result, OldRoot.str(), Root)))
    return std::nullopt;
  return Result;
}

void ResultCache::add(StringRef Key, const JobResult &Result) const {
  if (!Result.Manifest.empty())
    Entries.save(Key, Root + '\0' + serialize(Result));
}

} // namespace awaitlint::cli
