//===--- ProgressLine.h - A count that updates in place ---------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_OUTPUT_PROGRESSLINE_H
#define AWAITLINT_TOOL_CLI_OUTPUT_PROGRESSLINE_H

#include "llvm/ADT/StringRef.h"
#include <chrono>
#include <optional>

namespace awaitlint::cli {

/// On a terminal it is one line that erases itself. In a log it is a new line
/// now and then, since CI services end a job that is silent for long.
class ProgressLine {
public:
  ProgressLine(llvm::StringRef Activity, size_t Total, bool IsWanted);
  ProgressLine(const ProgressLine &) = delete;
  ProgressLine &operator=(const ProgressLine &) = delete;
  ~ProgressLine();

  void update(size_t Done);

private:
  using Clock = std::chrono::steady_clock;

  llvm::StringRef Activity;
  size_t Total;
  bool IsWanted;
  bool IsTerminal;
  Clock::time_point LastLogged = Clock::now();
  Clock::duration Pause = std::chrono::seconds(10);
  std::optional<size_t> Shown;
  size_t Width = 0;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_OUTPUT_PROGRESSLINE_H
