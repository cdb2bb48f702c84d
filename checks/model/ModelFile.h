//===--- ModelFile.h - Reads model files and annotations --------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_MODEL_MODELFILE_H
#define AWAITLINT_CHECKS_MODEL_MODELFILE_H

#include "checks/model/Entries.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace awaitlint {

/// One YAML document, as it was written.
struct ModelFile {
  /// The entries apply once under each of these.
  std::vector<std::string> Namespaces;
  /// A declaration that tells the library from others in the same namespace.
  std::string Needs;
  /// Namespaces whose function bodies are left unread, like a system header's.
  std::vector<std::string> Opaque;
  std::vector<TypeEntry> Types;
  std::vector<FunctionEntry> Functions;
  std::vector<FixEntry> Fixes;
};

/// \p Code with what \p Fill gives in place of each `{placeholder}`.
std::string
fillPlaceholders(llvm::StringRef Code,
                 llvm::function_ref<std::string(llvm::StringRef)> Fill);

/// Parses every document in \p Buffer. An error names its file and line.
llvm::Expected<std::vector<ModelFile>>
parseModelFile(llvm::MemoryBufferRef Buffer);

/// An annotation is the YAML of one entry, without a name.
llvm::Error parseAnnotation(llvm::StringRef Text, TypeEntry &Entry);
llvm::Error parseAnnotation(llvm::StringRef Text, FunctionEntry &Entry);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_MODEL_MODELFILE_H
