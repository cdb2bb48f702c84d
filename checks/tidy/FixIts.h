//===--- FixIts.h - A rewrite in the project's style ------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_TIDY_FIXITS_H
#define AWAITLINT_CHECKS_TIDY_FIXITS_H

#include "checks/graph/Rewrite.h"
#include "clang/Basic/Diagnostic.h"

namespace awaitlint {

/// How the note that names a fix begins.
constexpr llvm::StringLiteral SafeFixNote = "fix: ";
constexpr llvm::StringLiteral UnsafeFixNote = "unsafe fix: ";

/// The edits of \p Fix, with the lines that they touch laid out as the nearest
/// `.clang-format` says. Empty if they overlap.
std::vector<clang::FixItHint> toFixIts(const Rewrite &Fix,
                                       const clang::SourceManager &Sources);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_TIDY_FIXITS_H
