//===--- Roots.h - The functions that the analysis starts from --*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FLOW_ROOTS_H
#define AWAITLINT_CHECKS_FLOW_ROOTS_H

#include "checks/model/Classifier.h"

namespace awaitlint {

/// The user's coroutines, and the other functions that could have a finding.
/// On the way, it checks the annotations in the user's code.
std::vector<const clang::FunctionDecl *> findRoots(clang::ASTContext &Context,
                                                   Classifier &Roles);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FLOW_ROOTS_H
