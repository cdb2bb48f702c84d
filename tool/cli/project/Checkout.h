//===--- Checkout.h - The folder that a project lives in --------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_PROJECT_CHECKOUT_H
#define AWAITLINT_TOOL_CLI_PROJECT_CHECKOUT_H

#include "tool/cli/project/Database.h"

namespace awaitlint::cli {

/// The top folder of the git repository or worktree that holds \p Path.
std::optional<std::string> findRepository(llvm::StringRef Path);

/// Fails if \p Build compiles none of the sources in \p Checkout but their
/// twins elsewhere, as after the checkout was copied or a worktree was added.
llvm::Error checkSameCheckout(const Database &Build, llvm::StringRef Checkout);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_PROJECT_CHECKOUT_H
