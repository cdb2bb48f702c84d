//===--- Directives.h - The includes that a source starts with --*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_SHORTCUTS_DIRECTIVES_H
#define AWAITLINT_TOOL_CLI_SHORTCUTS_DIRECTIVES_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace awaitlint::cli {

struct Directive {
  /// One line, without its comments.
  std::string Text;
  /// The offset of the first token after it.
  unsigned End = 0;
  bool IsInclude = false;
};

/// The directives at the start of \p Source that mean the same in any file of
/// its folder: includes, and macros that are empty or a number. Any other macro
/// could be the place of a note, or carry a NOLINT. The last is an include.
std::vector<Directive> findLeadingDirectives(const std::string &Source);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_SHORTCUTS_DIRECTIVES_H
