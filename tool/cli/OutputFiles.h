//===--- OutputFiles.h - Guards the files that a run writes -----*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_OUTPUTFILES_H
#define AWAITLINT_TOOL_CLI_OUTPUTFILES_H

#include "tool/cli/Options.h"

namespace awaitlint::cli {

/// Fails if `--output` or `--write-baseline` would destroy something. Otherwise
/// marks an earlier report as out of date, in case this run is killed.
llvm::Error claimOutputFiles(const Options &Call);

/// Fails if the run turned out to read a file that it is about to write.
llvm::Error checkOutputFiles(const Options &Call,
                             const std::set<std::string> &Inputs);

/// Puts \p Failure in the place of an earlier report, and returns it.
llvm::Error abandonOutputFile(const Options &Call, llvm::Error Failure);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_OUTPUTFILES_H
