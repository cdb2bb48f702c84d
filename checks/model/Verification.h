//===--- Verification.h - Finds the names in a model that match nothing -*- C++
//-*-===//

#ifndef AWAITLINT_CHECKS_MODEL_VERIFICATION_H
#define AWAITLINT_CHECKS_MODEL_VERIFICATION_H

#include "checks/model/Model.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace awaitlint {

/// A message for each name in \p Files that \p Context doesn't declare. Commas
/// part the models, which go by their file names, with or without the suffix.
std::vector<std::string> verifyModel(const Model &Entries,
                                     llvm::StringRef Files,
                                     clang::ASTContext &Context);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_MODEL_VERIFICATION_H
