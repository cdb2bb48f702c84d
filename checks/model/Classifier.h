//===--- Classifier.h - What a type or a callee is --------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_MODEL_CLASSIFIER_H
#define AWAITLINT_CHECKS_MODEL_CLASSIFIER_H

#include "checks/model/Classes.h"
#include "checks/model/DeclLookup.h"
#include "checks/model/Ownership.h"
#include "checks/model/Visibility.h"
#include "checks/model/inference/Inference.h"

namespace awaitlint {

/// Answers from the model where it has an entry, and otherwise from what the
/// source shows.
class Classifier {
public:
  Classifier(DeclLookup &Lookup, Ownership &Owners)
      : Lookup(Lookup), Owners(Owners), Inferred(*this) {}

  /// The entry of the class that \p Type is or refers to.
  const TypeEntry *entryOf(clang::QualType Type);
  TypeRole roleOf(clang::QualType Type);
  /// The entry with \p Role of \p Type or of a template argument in it.
  const TypeEntry *findWithin(clang::QualType Type, TypeRole Role);
  const FunctionEntry *entryOf(const CallSignature &Call);
  Visibility visibilityOf(const clang::FunctionDecl &Function);

  /// Whether the body of \p Function may be read, if it has one. Of a system
  /// header that is so for the code that has to do with coroutines.
  bool mayRead(const clang::FunctionDecl &Function);

  /// Whether it is an awaiter's member, or is named after a lock.
  static bool isReadByName(const clang::FunctionDecl &Function);
  /// Whether nothing reads the body of \p Function if it is a library's, so
  /// that the parser may skip it.
  bool isDispensable(const clang::FunctionDecl &Function);

  // These three read no body.
  /// Whether a coroutine that can wait may return \p Class.
  bool isTaskClass(const clang::CXXRecordDecl *Class);
  /// Whether \p Type is or leads to a task, an awaiter or a handle.
  bool involvesWork(clang::QualType Type, unsigned Depth = 2);
  /// The same for the signature of \p Function, or of any member of its class.
  bool handlesWork(const clang::FunctionDecl &Function);

  std::optional<TaskTraits> taskTraitsOf(clang::QualType Type);
  /// Whether work of this type surely does nothing until it is awaited.
  bool isInert(clang::QualType Type);
  /// The member that must be awaited before a \p Type ends, if there is one.
  std::string closerOf(clang::QualType Type);
  bool isThreadMutex(clang::QualType Type);
  bool isThreadGuard(clang::QualType Type);
  /// Whether a member of \p Class is a pool, or a container of threads.
  bool ownsThreads(const clang::CXXRecordDecl *Class);
  /// Whether \p Function has a body that releases a thread lock.
  bool unlocks(const clang::FunctionDecl *Function, unsigned Depth = 0);
  /// Whether a mutex with no model can also be taken by awaiting a member.
  bool mayBeAwaited(clang::QualType Mutex);

  /// \p Awaiter is what \p Operand turns into, or null if that isn't known.
  bool maySuspend(clang::QualType Operand, clang::QualType Awaiter);
  bool isAwaitable(clang::QualType Type);

  DeclLookup &lookup() { return Lookup; }
  Ownership &owners() { return Owners; }
  Inference &inference() { return Inferred; }

private:
  bool reachesThreadLock(const clang::Stmt *Body, bool InLoop, unsigned Depth);
  bool holdsThreadLock(const clang::CXXRecordDecl &Class);

  bool wrapsThreadLock(const clang::CXXRecordDecl &Class);
  bool hasWorkInSignature(const clang::FunctionDecl &Function);

  DeclLookup &Lookup;
  Ownership &Owners;
  Inference Inferred;
  llvm::DenseMap<const clang::Decl *, bool> TaskClasses, WorkClasses,
      WorkHandlers, LockWrappers, ThreadOwners;
  llvm::DenseMap<const clang::Decl *, bool> InferredMutexes;
  llvm::DenseMap<const clang::Decl *, std::string> Closers;
  llvm::DenseMap<const clang::Decl *, Visibility> Visibilities;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_MODEL_CLASSIFIER_H
