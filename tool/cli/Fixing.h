//===--- Fixing.h - Fixes and lints until nothing changes -------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_FIXING_H
#define AWAITLINT_TOOL_CLI_FIXING_H

#include "tool/cli/report/Report.h"
#include "llvm/Support/Error.h"

namespace awaitlint::cli {

/// Applies the fixes in \p Results, and leaves there what \p Lint finds in the
/// end. A fix after which a file doesn't compile is undone.
llvm::Error fixUntilStable(Report &Results, bool AllowsUnsafe,
                           llvm::function_ref<llvm::Expected<Report>()> Lint);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_FIXING_H
