//===--- UsedClasses.h - The classes that a check can meet ------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_SHORTCUTS_USEDCLASSES_H
#define AWAITLINT_TOOL_CLI_SHORTCUTS_USEDCLASSES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <vector>

namespace clang {
class ASTContext;
class CXXRecordDecl;
} // namespace clang

namespace awaitlint::cli {

using ClassTest = llvm::function_ref<bool(const clang::CXXRecordDecl &)>;

/// The classes of the values in the user's code, and those that they lead to as
/// template arguments, bases and fields. The members of a library's class count
/// as the user's code if \p IsRead accepts it.
std::vector<const clang::CXXRecordDecl *>
findUsedClasses(clang::ASTContext &Context, ClassTest IsRead);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_SHORTCUTS_USEDCLASSES_H
