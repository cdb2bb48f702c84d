//===--- Commands.cpp - Gives clangd the commands for Clang ---------------===//
//
// clangd has no hook for its compilation database, so the linker puts this file
// between the one that it has read and the one that infers missing commands.
//
//===----------------------------------------------------------------------===//

#include "tool/cli/Files.h"
#include "tool/cli/project/BuildCommand.h"

using namespace clang::tooling;
using namespace llvm;

namespace awaitlint {

namespace {

/// Reads a build's commands as the command line does, but keeps their warnings.
class TranslatedDatabase final : public CompilationDatabase {
public:
  explicit TranslatedDatabase(const CompilationDatabase &Written)
      : Build(cli::Database::of(Written, /*Path=*/"")) {}

  std::vector<CompileCommand>
  getCompileCommands(StringRef File) const override {
    std::vector<CompileCommand> Commands;
    const auto Found = Build.entries().find(cli::canonicalPath(File));
    if (Found != Build.entries().end())
      for (const cli::BuildEntry &Each : Found->second)
        Commands.push_back(translate(Each));
    return Commands;
  }

  std::vector<std::string> getAllFiles() const override {
    std::vector<std::string> Files;
    for (const auto &Commands : make_second_range(Build.entries()))
      Files.push_back(Commands.front().Filename);
    return Files;
  }

private:
  CompileCommand translate(CompileCommand Command) const;

  cli::Database Build;
};

} // namespace

/// The command line tries the compiler's default too, and turns on only what
/// GCC's flags add to an older standard. An editor has one try, and only flags.
static bool needsCxx20(ArrayRef<std::string> Flags) {
  const auto Stated = find_if(reverse(Flags), [](StringRef Flag) {
    return Flag.ltrim('-').starts_with("std=") || Flag == "-ansi" ||
           Flag == "--driver-mode=cl";
  });
  return Stated == Flags.rend() || (StringRef(*Stated).contains("++1") &&
                                    (is_contained(Flags, "-fcoroutines") ||
                                     is_contained(Flags, "-fconcepts")));
}

CompileCommand TranslatedDatabase::translate(CompileCommand Command) const {
  std::optional<cli::ClangCommand> Translated =
      expectedToOptional(cli::translateBuildCommand(
          Command, Build.precompiledHeaders(), cli::Warnings::Keep));
  if (!Translated || Translated->Kind != cli::Language::Cxx)
    return Command;
  std::vector<std::string> &Flags = Command.CommandLine;
  Flags = std::move(Translated->Arguments);
  if (needsCxx20(Flags))
    Flags.emplace_back("-std=gnu++20");
  Flags.insert(Flags.end(), {"--", Command.Filename});
  return Command;
}

using DatabasePtr = std::unique_ptr<CompilationDatabase>;

// The second takes the place of `inferMissingCompileCommands`, which becomes
// the first.
DatabasePtr infer(DatabasePtr Written) asm("__real_" AWAITLINT_INFER);
// NOLINTNEXTLINE(misc-use-internal-linkage)
DatabasePtr
translateAndInfer(DatabasePtr Written) asm("__wrap_" AWAITLINT_INFER);

DatabasePtr translateAndInfer(DatabasePtr Written) {
  return infer(std::make_unique<TranslatedDatabase>(*Written));
}

} // namespace awaitlint
