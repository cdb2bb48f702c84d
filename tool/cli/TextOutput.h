//===--- TextOutput.h - A report as compiler diagnostics --------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_TEXTOUTPUT_H
#define AWAITLINT_TOOL_CLI_TEXTOUTPUT_H

namespace awaitlint {

class Report;

/// Prints failures and findings to standard output, sorted by place, in the
/// format of clang-tidy.
void printText(const Report &Results);

} // namespace awaitlint

#endif // AWAITLINT_TOOL_CLI_TEXTOUTPUT_H
