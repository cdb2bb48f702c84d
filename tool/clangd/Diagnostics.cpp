//===--- Diagnostics.cpp - Edits what clangd publishes --------------------===//
//
// clangd has no hook for a diagnostic's severity or link, so the linker puts
// this file between it and the editor.
//
//===----------------------------------------------------------------------===//

#include "checks/tidy/AsyncCheck.h"
#include "tool/cli/Files.h"
#include "tool/cli/Installation.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace awaitlint {

/// The protocol's `DiagnosticSeverity.Information`.
static constexpr int Information = 3;

/// Whether Clang objects to a flag that may be another compiler's.
static bool rejectsFlag(const json::Value &Diagnostic) {
  const json::Object &Fields = *Diagnostic.getAsObject();
  return Fields.getString("code").value_or("").starts_with("drv_") &&
         !Fields.getString("message")->contains("'-std=");
}

static void amend(json::Object &Diagnostic) {
  const StringRef Check = Diagnostic.getString("code").value_or("");
  if (!Check.starts_with("async-"))
    return;
  if (json::Object *Help = Diagnostic.getObject("codeDescription"))
    (*Help)["href"] =
        "file://" +
        cli::toUriPath(cli::findPrefix() + "/share/doc/awaitlint/checks/" +
                       Check.str() + ".md");
  // The mark stays, since clangd finds a diagnostic's fixes by its message.
  if (Diagnostic.getString("message")->starts_with(AsyncCheck::RemarkMark))
    Diagnostic["severity"] = Information;
}

// The second takes the place of `toJSON(const PublishDiagnosticsParams &)`,
// which becomes the first.
json::Value serialise(const void *Params) asm("__real_" AWAITLINT_TO_JSON);
// NOLINTNEXTLINE(misc-use-internal-linkage)
json::Value publish(const void *Params) asm("__wrap_" AWAITLINT_TO_JSON);

json::Value publish(const void *Params) {
  json::Value Published = serialise(Params);
  json::Array &Diagnostics = *Published.getAsObject()->getArray("diagnostics");
  json::Array Kept;
  for (json::Value &Each : Diagnostics) {
    if (rejectsFlag(Each))
      continue;
    amend(*Each.getAsObject());
    Kept.push_back(std::move(Each));
  }
  Diagnostics = std::move(Kept);
  return Published;
}

} // namespace awaitlint
