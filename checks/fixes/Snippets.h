//===--- Snippets.h - The code that a model gives for a fix -----*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FIXES_SNIPPETS_H
#define AWAITLINT_CHECKS_FIXES_SNIPPETS_H

#include "checks/fixes/Patch.h"

namespace awaitlint {

/// What an entry of a model must fit, and the values of its placeholders.
struct SnippetQuery {
  FixKind Kind;
  /// Where the code will stand.
  clang::SourceLocation Loc;
  /// The names that the function or the class goes by.
  std::vector<std::string> Names = {};
  clang::QualType Task = {};
  bool TakesStatus = false;
  unsigned Arity = 0;
  llvm::StringMap<std::string> Values = {};
};

/// The names that a model may have for the callee of \p Call.
std::vector<std::string> namesOf(const clang::CallExpr &Call);

/// A query for code to stand in place of \p Call.
SnippetQuery describeCall(FixKind Kind, const clang::CallExpr &Call,
                          const WrittenBody &Body, Patch &Edits);

/// The code of the strongest entry that fits, and whose names are declared.
std::optional<std::string> findSnippet(const SnippetQuery &Query,
                                       const WrittenBody &Body);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FIXES_SNIPPETS_H
