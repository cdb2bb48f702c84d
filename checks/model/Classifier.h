//===--- Classifier.h - What a type or a callee is --------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_MODEL_CLASSIFIER_H
#define AWAITLINT_CHECKS_MODEL_CLASSIFIER_H

#include "checks/model/DeclLookup.h"
#include "checks/model/Ownership.h"
#include "checks/model/Visibility.h"

namespace awaitlint {

/// Answers from the model where it has an entry, and otherwise from what the
/// language shows.
class Classifier {
public:
  Classifier(DeclLookup &Lookup, Ownership &Owners)
      : Lookup(Lookup), Owners(Owners) {}

  /// The entry of the class that \p Type is or refers to.
  const TypeEntry *entryOf(clang::QualType Type);
  TypeRole roleOf(clang::QualType Type);
  /// The entry with \p Role of \p Type or of a template argument in it.
  const TypeEntry *findWithin(clang::QualType Type, TypeRole Role);
  const FunctionEntry *entryOf(const CallSignature &Call);
  Visibility visibilityOf(const clang::FunctionDecl &Function);

  std::optional<TaskTraits> taskTraitsOf(clang::QualType Type);
  /// Whether work of this type surely does nothing until it is awaited.
  bool isInert(clang::QualType Type);
  bool isThreadMutex(clang::QualType Type);
  bool isThreadGuard(clang::QualType Type);
  /// Whether a mutex with no model can also be taken by awaiting a member.
  bool mayBeAwaited(clang::QualType Mutex);

  /// Whether a co_yield in a coroutine of this type only returns to its caller.
  static bool isSynchronousGenerator(clang::QualType Type);
  /// \p Awaiter is what \p Operand turns into, or null if that isn't known.
  bool maySuspend(clang::QualType Operand, clang::QualType Awaiter);
  bool isAwaitable(clang::QualType Type);

  DeclLookup &lookup() { return Lookup; }
  Ownership &owners() { return Owners; }

private:
  bool reachesThreadLock(const clang::Stmt *Body, bool InLoop, unsigned Depth);
  bool holdsThreadLock(const clang::CXXRecordDecl &Class);

  DeclLookup &Lookup;
  Ownership &Owners;
  llvm::DenseMap<const clang::Decl *, bool> InferredMutexes;
  llvm::DenseMap<const clang::Decl *, Visibility> Visibilities;
};

/// The class that \p Type is or refers to.
const clang::CXXRecordDecl *classOf(clang::QualType Type);

/// The type arguments of the specialization \p Type, with packs spread out.
llvm::SmallVector<clang::QualType> typeArgumentsOf(clang::QualType Type);

/// The members called \p Name of \p Class, or else of its bases.
llvm::SmallVector<const clang::NamedDecl *>
findMembers(const clang::CXXRecordDecl *Class, clang::DeclarationName Name);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_MODEL_CLASSIFIER_H
