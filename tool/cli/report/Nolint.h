//===--- Nolint.h - Reads the comments that silence findings ----*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_REPORT_NOLINT_H
#define AWAITLINT_TOOL_CLI_REPORT_NOLINT_H

#include "tool/cli/report/Finding.h"

namespace awaitlint::cli {

/// One name in the list of a `NOLINT` comment.
struct NolintItem {
  std::string Glob;
  Span Where;
  /// The lines that it silences.
  unsigned FirstLine = 0, LastLine = 0;
  /// It stands under an `#if`, and so may be meant for another build.
  bool IsConditional = false;
};

std::vector<NolintItem> findNolintItems(const std::string &File);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_REPORT_NOLINT_H
