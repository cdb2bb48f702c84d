//===--- CompileCommands.h - How each source file is parsed -----*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_COMPILECOMMANDS_H
#define AWAITLINT_TOOL_CLI_COMPILECOMMANDS_H

#include "clang-tidy/ClangTidyOptions.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace awaitlint {

/// Reads compile_commands.json in \p Directory. A file with no entry there,
/// such as a header, gets the flags of the most similar entry.
llvm::Expected<std::unique_ptr<clang::tooling::CompilationDatabase>>
loadDatabase(llvm::StringRef Directory);

/// Gives every file \p Flags, and reads it as C++20 unless they say otherwise.
llvm::Expected<std::unique_ptr<clang::tooling::CompilationDatabase>>
databaseFromFlags(llvm::ArrayRef<const char *> Flags);

/// Turns the build's \p Command into one that only parses: it writes no file
/// and gives no warning. It finds Clang's builtin headers and, after all the
/// project's own folders, those in \p IncludeDirectory.
void adjustForLinting(clang::tooling::CompileCommand &Command,
                      const clang::tidy::ClangTidyOptions &Options,
                      llvm::StringRef IncludeDirectory);

} // namespace awaitlint

#endif // AWAITLINT_TOOL_CLI_COMPILECOMMANDS_H
