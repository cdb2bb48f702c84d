//===--- Remarks.h - A lower severity for remarks ---------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLANGD_REMARKS_H
#define AWAITLINT_TOOL_CLANGD_REMARKS_H

namespace awaitlint {

/// Has the checks report their remarks in a form that clangd passes on.
void markRemarks();

} // namespace awaitlint

#endif // AWAITLINT_TOOL_CLANGD_REMARKS_H
