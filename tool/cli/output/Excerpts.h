//===--- Excerpts.h - Source lines for a page -------------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_OUTPUT_EXCERPTS_H
#define AWAITLINT_TOOL_CLI_OUTPUT_EXCERPTS_H

#include "tool/cli/report/Report.h"
#include "llvm/Support/JSON.h"

namespace awaitlint::cli {

/// Cuts what page/report.html shows of the source out of its files, as data for
/// that template.
class Excerpts {
public:
  explicit Excerpts(const Report &Results) : Results(Results) {}

  /// For each file on the path, the lines around its steps. \p Id starts the
  /// anchor of each step.
  llvm::json::Array path(llvm::ArrayRef<const Label *> Steps,
                         llvm::StringRef Id);
  /// For each file, the lines that \p Edits take out and put in.
  llvm::json::Array diff(llvm::ArrayRef<Edit> Edits);

private:
  struct Source {
    std::string Text;
    /// With no line ends.
    llvm::SmallVector<llvm::StringRef, 0> Lines;
  };

  const Source &sourceOf(const std::string &File);

  const Report &Results;
  std::map<std::string, Source> Sources;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_OUTPUT_EXCERPTS_H
