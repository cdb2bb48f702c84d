//===--- Precompile.h - Loads or builds a job's preamble --------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_WORKER_PRECOMPILE_H
#define AWAITLINT_TOOL_CLI_WORKER_PRECOMPILE_H

#include "tool/cli/shortcuts/Preamble.h"

namespace awaitlint::cli {

/// The preamble of \p Work, which is built first if that falls to this job. Its
/// inputs are added to \p Read.
std::optional<Preamble> obtainPreamble(const Job &Work, Inputs &Read);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_WORKER_PRECOMPILE_H
