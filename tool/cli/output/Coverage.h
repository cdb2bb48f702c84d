//===--- Coverage.h - What was not understood -------------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_OUTPUT_COVERAGE_H
#define AWAITLINT_TOOL_CLI_OUTPUT_COVERAGE_H

#include "tool/cli/report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlint::cli {

/// Names the commonest functions that are given work and have neither a body
/// nor a model, and the checks that this weakens.
void printUnknownCallees(const Report &Results, llvm::raw_ostream &OS);

/// Prints a model with the inferred entries, and with all that was not
/// understood in its comments.
void printStarterModel(const Report &Results, llvm::raw_ostream &OS);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_OUTPUT_COVERAGE_H
