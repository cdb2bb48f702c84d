//===--- Gate.h - Lints, filters, fixes and reports -------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_GATE_H
#define AWAITLINT_TOOL_CLI_GATE_H

#include "tool/cli/Options.h"
#include "tool/cli/report/Report.h"

namespace awaitlint::cli {

/// The main command. A mistake in the call is found before any file is parsed.
llvm::Expected<ExitStatus> runGate(const Options &Call);

/// Lints as the gate does, and prints what was not understood in place of the
/// findings.
llvm::Expected<ExitStatus> runCoverage(const Options &Call);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_GATE_H
