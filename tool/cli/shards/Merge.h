//===--- Merge.h - Makes one run of the shards ------------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_SHARDS_MERGE_H
#define AWAITLINT_TOOL_CLI_SHARDS_MERGE_H

#include "tool/cli/Options.h"
#include "tool/cli/report/Change.h"
#include "tool/cli/report/Report.h"
#include "tool/cli/shards/Part.h"

namespace awaitlint::cli {

/// Joins the parts that \p Call names into one, with the paths of the checkout
/// here. Of the texts it keeps those that the disk lacks. Fails unless the
/// parts are complete, and agree with each other and with the checkout.
llvm::Expected<Part> joinParts(const Options &Call);

/// Runs the checks on \p Whole.
llvm::Expected<Report> solveParts(const Options &Call, Part Whole,
                                  const Change *Changed);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_SHARDS_MERGE_H
