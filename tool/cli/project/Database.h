//===--- Database.h - A build's compile_commands.json -----------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_PROJECT_DATABASE_H
#define AWAITLINT_TOOL_CLI_PROJECT_DATABASE_H

#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/Error.h"
#include <map>
#include <optional>

namespace awaitlint::cli {

class Database {
public:
  using Commands = std::vector<clang::tooling::CompileCommand>;

  /// The nearest folder, from \p Start upwards, that has a database in itself
  /// or in its build/.
  static std::optional<std::string> findFolder(llvm::StringRef Start);

  /// Reads the file \p Path, or the database of the folder \p Path.
  static llvm::Expected<Database> load(llvm::StringRef Path);

  /// The commands of each file, by its real path.
  const std::map<std::string, Commands> &entries() const { return Entries; }

  /// For a file with no entry, the command of the most similar one.
  Commands borrowFor(llvm::StringRef File) const {
    return Inferred->getCompileCommands(File);
  }

  /// Whether sources are compiled by being included in others.
  bool isUnityBuild() const;

private:
  std::map<std::string, Commands> Entries;
  std::unique_ptr<clang::tooling::CompilationDatabase> Inferred;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_PROJECT_DATABASE_H
