//===--- Relocation.h - Results from a checkout elsewhere -------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_CACHE_RELOCATION_H
#define AWAITLINT_TOOL_CLI_CACHE_RELOCATION_H

#include "tool/cli/worker/Job.h"

namespace awaitlint::cli {

/// Makes a path of a checkout in \p From that of one in \p To.
void movePath(std::string &Path, const std::string &From,
              const std::string &To);

/// The same for a result. Returns false if the old place remains as a part of a
/// text, such as the name of a lambda's type.
bool moveResult(JobResult &Result, const std::string &From,
                const std::string &To);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_CACHE_RELOCATION_H
