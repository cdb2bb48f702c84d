//===--- Directives.h - What a file's text includes -------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_SHORTCUTS_DIRECTIVES_H
#define AWAITLINT_TOOL_CLI_SHORTCUTS_DIRECTIVES_H

#include <string>
#include <vector>

namespace awaitlint::cli {

struct IncludeLine {
  std::string Name;
  bool IsAngled = false;
  /// It comes before any code, under no condition but an include guard.
  bool IsSure = false;
  /// A macro is defined just before it, perhaps to configure it.
  bool FollowsMacro = false;
};

struct Directives {
  /// The first lines, if they define macros as nothing or as a number. Any
  /// other macro could be the place of a note, or carry a NOLINT.
  std::string Switches;
  /// The offset of the first token after those.
  unsigned SwitchesEnd = 0;
  /// Those outside braces.
  std::vector<IncludeLine> Includes;
  /// Whether a second inclusion seems to add nothing.
  bool IsGuarded = false;
};

Directives readDirectives(const std::string &Text);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_SHORTCUTS_DIRECTIVES_H
