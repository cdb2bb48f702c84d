//===--- Database.h - A build's compile_commands.json -----------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_PROJECT_DATABASE_H
#define AWAITLINT_TOOL_CLI_PROJECT_DATABASE_H

#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/Error.h"
#include <map>
#include <optional>
#include <set>

namespace awaitlint::cli {

/// The command that compiles one source.
struct BuildEntry : clang::tooling::CompileCommand {
  /// The real paths of the sources before it in its unity file.
  std::vector<std::string> Siblings;
};

/// The header of each precompiled header, by the latter's real path.
using PrecompiledHeaders = std::map<std::string, std::string>;

/// A compilation database in which each source of a unity build has an entry of
/// its own, as in a plain build.
class Database {
public:
  using Commands = std::vector<BuildEntry>;

  /// The nearest folder, from \p Start upwards, that has a database in itself
  /// or in its build/.
  static std::optional<std::string> findFolder(llvm::StringRef Start);

  /// Reads the file \p Path, or the database of the folder \p Path.
  static llvm::Expected<Database> load(llvm::StringRef Path);

  /// Takes the commands of \p Written, which lies at \p Path, and infers none.
  static Database of(const clang::tooling::CompilationDatabase &Written,
                     std::string Path);

  /// The real path of the file that was read.
  const std::string &path() const { return Path; }

  /// The commands of each file, by its real path.
  const std::map<std::string, Commands> &entries() const { return Entries; }

  const PrecompiledHeaders &precompiledHeaders() const { return Precompiled; }

  /// The sources that each unity file gathers, all by their real paths.
  const std::map<std::string, std::set<std::string>> &unityFiles() const {
    return UnityFiles;
  }

  /// For a file with no entry, the command of the most similar C++ source.
  Commands borrowFor(llvm::StringRef File) const;

private:
  void add(BuildEntry Entry, unsigned Depth);

  std::string Path;
  std::map<std::string, Commands> Entries;
  PrecompiledHeaders Precompiled;
  std::map<std::string, std::set<std::string>> UnityFiles;
  std::unique_ptr<clang::tooling::CompilationDatabase> Inferred;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_PROJECT_DATABASE_H
