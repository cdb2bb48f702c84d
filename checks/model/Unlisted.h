//===--- Unlisted.h - What a model leaves out of its library ----*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_MODEL_UNLISTED_H
#define AWAITLINT_CHECKS_MODEL_UNLISTED_H

#include "checks/model/Classifier.h"

namespace awaitlint {

/// The public names in \p Namespaces that have no entry and may need one: the
/// functions that give an awaitable, take a callable or call what a model
/// describes as work, and the classes that can be locked.
std::vector<std::string> findUnlisted(const Model &Entries,
                                      llvm::ArrayRef<std::string> Namespaces,
                                      Classifier &Roles,
                                      clang::ASTContext &Context);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_MODEL_UNLISTED_H
