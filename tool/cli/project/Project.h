//===--- Project.h - The files of a run and their flags ---------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_PROJECT_PROJECT_H
#define AWAITLINT_TOOL_CLI_PROJECT_PROJECT_H

#include "tool/cli/project/Database.h"
#include "tool/cli/project/Exclusions.h"
#include "tool/cli/worker/Job.h"
#include <set>

namespace awaitlint::cli {

/// What the command line says about the files.
struct ProjectFlags {
  std::vector<std::string> Paths;
  std::vector<std::string> Excluded;
  std::optional<std::string> DatabasePath;
  std::optional<std::string> Root;
  /// Absent without `--`, and empty with nothing after it.
  std::optional<std::vector<std::string>> CompilerFlags;
};

/// What a file or folder on the command line stands for, by real paths.
struct Target {
  std::string Path;
  bool IsFolder = false;
  /// The files to parse.
  std::set<std::string> Sources;
  /// The files to reach through a source that includes them.
  std::set<std::string> Headers;
};

class Project {
public:
  /// Finds the compilation database and the root. \p Flags must outlive the
  /// result.
  static llvm::Expected<Project> open(const ProjectFlags &Flags);

  /// The folder that reports and baselines give their paths from.
  const std::string &root() const { return Root; }

  bool excludes(llvm::StringRef File) const { return Excluded.contains(File); }

  /// Every file that the build compiles and that is not excluded.
  std::set<std::string> sources() const;

  /// Whether \p File is a C++ source that the database leaves out.
  bool isUnbuiltSource(const std::string &File) const;

  llvm::Expected<Target> resolve(llvm::StringRef Path) const;

  /// One job, with no options yet, for each command that compiles \p File as
  /// C++. Its last argument is the file, as the build spells it.
  llvm::Expected<std::vector<Job>> jobsFor(const std::string &File) const;

private:
  explicit Project(const ProjectFlags &Flags) : Flags(&Flags) {}

  bool isCompiled(const std::string &File) const;
  bool isIncluded(const std::string &File) const;
  llvm::Error addFolder(Target &Folder) const;

  const ProjectFlags *Flags;
  std::optional<Database> Build;
  bool IsUnityBuild = false;
  std::string Root;
  Exclusions Excluded;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_PROJECT_PROJECT_H
