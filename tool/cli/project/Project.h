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
  /// The sources in a folder that the database lacks.
  std::set<std::string> Unbuilt;
};

/// How a source is compiled.
struct Compilation {
  /// One job, with no options yet, for each command that compiles it as C++.
  /// Its last argument is the file, as the build spells it.
  std::vector<Job> Jobs;
  /// Whether a command compiles it as CUDA or HIP.
  bool IsDeviceCode = false;
};

class Project {
public:
  /// Finds the compilation database and the root. \p Flags must outlive the
  /// result.
  static llvm::Expected<Project> open(const ProjectFlags &Flags);

  /// The folder that reports and baselines give their paths from.
  const std::string &root() const { return Root; }

  /// The folder whose files a run over the whole project must account for.
  const std::string &sourceTree() const { return SourceTree; }

  const Exclusions &exclusions() const { return Excluded; }
  bool excludes(llvm::StringRef File) const { return Excluded.contains(File); }

  /// The real path of the compilation database, if there is one.
  std::optional<std::string> databasePath() const;

  /// Every file that the build compiles and that is not excluded.
  std::set<std::string> sources() const;

  /// How many of the build's C++ sources in \p Folder are excluded.
  unsigned countExcluded(llvm::StringRef Folder) const;

  llvm::Expected<Target> resolve(llvm::StringRef Path) const;
  llvm::Expected<Compilation> compilationOf(const std::string &File) const;

private:
  explicit Project(const ProjectFlags &Flags) : Flags(&Flags) {}

  bool isCompiled(const std::string &File) const;
  bool isAnotherTree(const std::string &Folder) const;
  void addSourcesIn(const std::string &Path, Target &Folder) const;
  void addFile(const std::string &File, bool IsNamed, Target &Found) const;
  llvm::Error addFolder(Target &Folder) const;

  const ProjectFlags *Flags;
  std::optional<Database> Build;
  std::string Root;
  std::string SourceTree;
  Exclusions Excluded;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_PROJECT_PROJECT_H
