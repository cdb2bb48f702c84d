//===--- Fixes.h - The edits that findings offer ----------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_REPORT_FIXES_H
#define AWAITLINT_TOOL_CLI_REPORT_FIXES_H

#include "tool/cli/report/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <map>

namespace awaitlint::cli {

struct OfferedFix {
  llvm::ArrayRef<Edit> Edits;
  llvm::StringRef Title;
  bool IsSafe = false;
};

std::optional<OfferedFix> fixOf(const Finding &Found);

/// Whether \p Note only names or carries the fix of its finding.
bool isFixNote(const Label &Note);

void dropFix(Finding &Found);

/// Fixes that don't overlap, and that are written together or not at all.
class FixBatch {
public:
  /// Returns false if \p Edits overlap those of an earlier call.
  bool add(llvm::ArrayRef<Edit> Edits);
  llvm::Error write();
  llvm::Error undo() const;

private:
  std::vector<Edit> Accepted;
  std::map<std::string, std::string> Originals;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_REPORT_FIXES_H
