//===--- Job.h - What a worker is given and gives back ----------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_WORKER_JOB_H
#define AWAITLINT_TOOL_CLI_WORKER_JOB_H

#include "checks/project/Library.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "tool/cli/report/Finding.h"
#include "llvm/Support/Error.h"

namespace awaitlint::cli {

/// The headers that a job may take precompiled.
struct PreambleChoice {
  /// Empty for none.
  std::string Key;
  /// The macros that the source starts with, and then a line for each header.
  std::string Switches, Includes;
  /// This job is to precompile them if they are not stored.
  bool Builds = false;
};

/// The path that a header filter sees, where that is not the real one.
struct Spelling {
  std::string RealPath, Written;
};

/// One translation unit. A worker needs nothing else: it reads neither the
/// compilation database nor a configuration file.
struct Job {
  /// The real path of the main file.
  std::string File;
  std::string Directory;
  std::vector<std::string> Arguments;
  /// Other arguments, to try in turn if the source has errors with those.
  std::vector<std::vector<std::string>> Fallbacks;
  /// The sources that a fallback includes, which have jobs of their own.
  std::vector<std::string> Siblings;
  clang::tidy::ClangTidyOptions Options;
  /// The files of the user's models.
  std::vector<std::string> Models;
  /// The headers that the user named, by their real paths.
  std::vector<std::string> OwnFiles;
  /// The flags were meant for another compiler: pass over those Clang rejects.
  bool IgnoreUnknownFlags = false;
  /// Only preprocess, to learn which files are included.
  bool ScanOnly = false;
  /// Give back the file's bundle in place of its findings.
  bool Exports = false;
  /// Parse nothing, and solve the bundle with this number in the library.
  std::optional<unsigned> Solves;
  /// For that, how the parse spelled the files that it read.
  std::vector<Spelling> Spellings;
  /// List the work that the file races or spawns.
  bool Counts = false;

  /// Take no shortcut in parsing.
  bool FullParse = false;
  PreambleChoice Preamble;
  /// Where preambles are kept. If empty, they last only as long as the workers.
  std::string StoreFolder;
  /// The folder that the cache's paths start from.
  std::string Root;
  /// The process that waits for the result.
  int Driver = 0;
  /// 0 for no limit.
  unsigned CpuSeconds = 0;
};

inline bool takesShortcuts(const Job &Work) {
  return !Work.FullParse && !Work.ScanOnly;
}

/// Whether the path of a header decides if its findings are reported.
bool filtersHeaders(const Job &Work);

/// What a worker has used since it started.
struct Usage {
  uint64_t CpuMicroseconds = 0;
  uint64_t PeakKilobytes = 0;

  static Usage now();
};

struct JobResult {
  std::vector<Finding> Findings;
  /// Why some of the code was not analysed: a compile error, a bad model, ...
  std::vector<Finding> Errors;
  std::vector<SilencedLine> Silenced;
  /// The real paths of the files that were read, except system headers.
  std::vector<std::string> Files;
  /// The headers under the root whose coroutines were not linted, because they
  /// are system headers, and because a model says that they are its library's.
  std::vector<std::string> SystemHeaders;
  std::vector<std::string> LibraryHeaders;
  /// And because they lie in a dependency's folder.
  std::vector<std::string> VendoredHeaders;
  /// The coroutines of templates that await something dependent, by whether the
  /// source instantiates them.
  std::vector<Span> Instantiated, Uninstantiated;
  /// Whether one of the errors is Clang's.
  bool HasCompileError = false;
  /// The first of those is an include that was not found.
  bool LacksHeader = false;
  std::vector<Spelling> Spellings;
  std::vector<WorkSite> Work;
  std::vector<UnknownCall> Unknown;
  std::vector<Inferred> Entries;
  std::vector<std::string> Unlisted;
  /// The lowered functions, if the job asked for them.
  std::string Bundle;
  /// The files that the bundle has locations in.
  std::vector<std::string> Cited;
  /// What was asked of the library.
  std::vector<Library::Lookup> Lookups;
  /// What the checks printed. It travels as the worker's standard output.
  std::string Dump;
  /// What was read from the disk, or empty if the result must not be cached.
  std::string Manifest;
  bool UsedPreamble = false;
  Usage AfterParse, AfterAnalysis;
};

/// What passes between the processes: YAML, and for a result then its bundle.
/// \{
std::string serialize(Job Value);
std::string serialize(JobResult Value);
llvm::Error deserialize(llvm::StringRef Text, Job &Value);
llvm::Error deserialize(llvm::StringRef Text, JobResult &Value);
/// \}

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_WORKER_JOB_H
