//===--- Init.h - Writes the settings that an editor needs ------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_INIT_H
#define AWAITLINT_TOOL_CLI_INIT_H

#include "llvm/Support/Error.h"

namespace awaitlint::cli {

/// Sets the current folder up for awaitlint-clangd, and says what it did. An
/// existing `.clang-tidy` is left alone, and a `.clangd` is only added to.
llvm::Error initializeFolder(llvm::raw_ostream &Log);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_INIT_H
