//===--- Shard.h - Parses one share of a run --------------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_SHARDS_SHARD_H
#define AWAITLINT_TOOL_CLI_SHARDS_SHARD_H

#include "tool/cli/Options.h"

namespace awaitlint::cli {

/// Writes the part that `--shard` asks for. What is wrong with a source is left
/// for the merge to report.
llvm::Error runShard(const Options &Call, const Project &Files);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_SHARDS_SHARD_H
