//===--- Verification.h - Finds the names in a model that match nothing -*- C++
//-*-===//

#ifndef AWAITLINT_CHECKS_MODEL_VERIFICATION_H
#define AWAITLINT_CHECKS_MODEL_VERIFICATION_H

#include "checks/model/Model.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace awaitlint {

/// A message for each name in the model \p File that \p Context doesn't
/// declare. A built-in model goes by its library, and the user's by its file
/// name.
std::vector<std::string> verifyModel(const Model &Entries, llvm::StringRef File,
                                     clang::ASTContext &Context);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_MODEL_VERIFICATION_H
