//===--- ProgressLine.h - A count that updates in place ---------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_OUTPUT_PROGRESSLINE_H
#define AWAITLINT_TOOL_CLI_OUTPUT_PROGRESSLINE_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace awaitlint::cli {

/// Shows only if the standard error is a terminal, and erases itself.
class ProgressLine {
public:
  ProgressLine(llvm::StringRef Activity, size_t Total, bool IsWanted);
  ProgressLine(const ProgressLine &) = delete;
  ProgressLine &operator=(const ProgressLine &) = delete;
  ~ProgressLine();

  void update(size_t Done);

private:
  llvm::StringRef Activity;
  size_t Total;
  bool IsVisible;
  std::optional<size_t> Shown;
  size_t Width = 0;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_OUTPUT_PROGRESSLINE_H
