//===--- ProjectRun.h - Lints the files that the call selects ---*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_PROJECTRUN_H
#define AWAITLINT_TOOL_CLI_PROJECTRUN_H

#include "tool/cli/Options.h"
#include "tool/cli/report/Change.h"
#include "tool/cli/report/Report.h"

namespace awaitlint::cli {

/// Lints the sources that \p Call names, and its headers through the sources
/// that include them. With \p Changed, sources are linted only if one of them
/// reads a changed file. The report has all their findings that are not
/// excluded.
llvm::Expected<Report> lintProject(const Options &Call, const Project &Files,
                                   const Change *Changed);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_PROJECTRUN_H
