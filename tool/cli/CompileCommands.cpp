//===--- CompileCommands.cpp - How each source file is parsed -------------===//

#include "tool/cli/CompileCommands.h"
#include "clang/Options/OptionUtils.h"
#include "clang/Tooling/ArgumentsAdjusters.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace clang::tooling;
using namespace llvm;

namespace awaitlint {

Expected<std::unique_ptr<CompilationDatabase>>
loadDatabase(StringRef Directory) {
  SmallString<256> Path(Directory);
  sys::path::append(Path, "compile_commands.json");
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());

  // Clang's reader would return the entries before a syntax error as if they
  // were the whole project.
  StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  if (Error E = json::parse(Text).takeError())
    return createFileError(Path, std::move(E));

  std::string Reason;
  std::unique_ptr<CompilationDatabase> Database =
      JSONCompilationDatabase::loadFromBuffer(
          Text, Reason, JSONCommandLineSyntax::AutoDetect);
  if (!Database)
    return createFileError(Path, createStringError(Reason));
  return inferTargetAndDriverMode(inferMissingCompileCommands(
      expandResponseFiles(std::move(Database), vfs::getRealFileSystem())));
}

Expected<std::unique_ptr<CompilationDatabase>>
databaseFromFlags(ArrayRef<const char *> Flags) {
  // The defaults come first, because a later flag wins.
  SmallVector<const char *> Arguments = {"--", "-xc++", "-std=c++20"};
  append_range(Arguments, Flags);

  int Count = static_cast<int>(Arguments.size());
  std::string Reason;
  std::unique_ptr<CompilationDatabase> Database =
      FixedCompilationDatabase::loadFromCommandLine(Count, Arguments.data(),
                                                    Reason);
  if (!Database)
    return createStringError("the flags after '--' compile nothing");
  return Database;
}

void adjustForLinting(CompileCommand &Command,
                      const clang::tidy::ClangTidyOptions &Options,
                      StringRef IncludeDirectory) {
  CommandLineArguments &Arguments = Command.CommandLine;
  auto Apply = [&](const ArgumentsAdjuster &Adjuster) {
    Arguments = Adjuster(Arguments, Command.Filename);
  };
  auto Prepend = [&](const CommandLineArguments &Extra) {
    Apply(getInsertArgumentAdjuster(Extra, ArgumentInsertPosition::BEGIN));
  };
  auto Append = [&](const CommandLineArguments &Extra) {
    Apply(getInsertArgumentAdjuster(Extra, ArgumentInsertPosition::END));
  };

  if (Options.RemovedArgs)
    for (const std::string &Removed : *Options.RemovedArgs)
      Arguments.erase(
          std::remove(Arguments.begin() + 1, Arguments.end(), Removed),
          Arguments.end());
  if (Options.ExtraArgsBefore)
    Prepend(*Options.ExtraArgsBefore);
  if (Options.ExtraArgs)
    Append(*Options.ExtraArgs);

  Apply(getClangStripOutputAdjuster());
  Apply(getClangSyntaxOnlyAdjuster());
  Apply(getClangStripDependencyFileAdjuster());
  Apply(getStripPluginsAdjuster());
  Prepend({"-resource-dir=" + clang::GetResourcesPath(AWAITLINT_CLANG_PATH)});
  Append({"-w", "-idirafter", IncludeDirectory.str()});
}

} // namespace awaitlint
