//===--- Fixes.h - Applies the edits that findings offer --------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_REPORT_FIXES_H
#define AWAITLINT_TOOL_CLI_REPORT_FIXES_H

#include "tool/cli/report/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace awaitlint::cli {

/// Applies each finding's own fix, in whole or, if it overlaps an earlier one,
/// not at all. Returns how many were applied. If a file has changed since it
/// was parsed, no file is written.
llvm::Expected<unsigned> applyFixes(llvm::ArrayRef<Finding> Findings);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_REPORT_FIXES_H
