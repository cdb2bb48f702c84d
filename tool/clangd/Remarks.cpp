//===--- Remarks.cpp - A lower severity for remarks -----------------------===//

// clangd takes a remark for a note of the diagnostic before it. So the checks
// send it a marked warning, which is turned back on its way to the editor.

#include "tool/clangd/Remarks.h"
#include "checks/tidy/AsyncCheck.h"
#include "llvm/Support/JSON.h"

namespace awaitlint {

static constexpr llvm::StringLiteral Mark = "Remark: ";
/// The protocol's `DiagnosticSeverity.Information`.
static constexpr int Information = 3;

void markRemarks() { AsyncCheck::RemarkMark = Mark; }

// The linker puts the second in place of clangd's
// `toJSON(const PublishDiagnosticsParams &)`, and names that the first.
llvm::json::Value
serialise(const void *Params) asm("__real_" AWAITLINT_TO_JSON);
// NOLINTNEXTLINE(misc-use-internal-linkage)
llvm::json::Value publish(const void *Params) asm("__wrap_" AWAITLINT_TO_JSON);

llvm::json::Value publish(const void *Params) {
  llvm::json::Value Published = serialise(Params);
  for (llvm::json::Value &Each :
       *Published.getAsObject()->getArray("diagnostics")) {
    llvm::json::Object &Diagnostic = *Each.getAsObject();
    llvm::StringRef Message = *Diagnostic.getString("message");
    if (!Message.consume_front(Mark))
      continue;
    Diagnostic["message"] =
        Message.take_front().upper() + Message.drop_front().str();
    Diagnostic["severity"] = Information;
  }
  return Published;
}

} // namespace awaitlint
