//===--- Classes.h - What the language shows of a class ---------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_MODEL_CLASSES_H
#define AWAITLINT_CHECKS_MODEL_CLASSES_H

#include "clang/AST/DeclCXX.h"

namespace awaitlint {

/// The class that \p Type is or refers to.
const clang::CXXRecordDecl *classOf(clang::QualType Type);

/// The type arguments of the specialization \p Type, with packs spread out.
llvm::SmallVector<clang::QualType> typeArgumentsOf(clang::QualType Type);

/// The definition of \p Class, or of its template if nothing instantiated it.
const clang::CXXRecordDecl *definitionOf(const clang::CXXRecordDecl *Class);

/// The members called \p Name of \p Class, or else of its bases.
llvm::SmallVector<const clang::NamedDecl *>
findMembers(const clang::CXXRecordDecl *Class, clang::DeclarationName Name);
const clang::NamedDecl *findMember(const clang::CXXRecordDecl *Class,
                                   llvm::StringRef Name);
const clang::FunctionDecl *findMethod(const clang::CXXRecordDecl *Class,
                                      llvm::StringRef Name);

/// The members `operator co_await` of \p Class.
llvm::SmallVector<const clang::FunctionDecl *>
findAwaitOperators(const clang::CXXRecordDecl *Class);

/// The constant that every path through \p Function returns, if there is one.
/// A body that only returns a call's result is followed \p Depth calls deep.
std::optional<bool> constantResultOf(const clang::FunctionDecl *Function,
                                     unsigned Depth = 0);

bool isAlwaysReady(const clang::CXXRecordDecl *Awaiter);
bool hasAwaitMembers(const clang::CXXRecordDecl *Class);
bool isCoroutineHandle(const clang::CXXRecordDecl *Class);

/// The declaration of the promise of a coroutine that returns \p Class: in the
/// class, or in a specialization of `std::coroutine_traits`.
const clang::NamedDecl *findPromise(const clang::CXXRecordDecl *Class);
/// The class of that promise, or its template.
const clang::CXXRecordDecl *promiseOf(const clang::CXXRecordDecl *Class);

/// Whether a co_yield in a coroutine of this type only returns to its caller.
bool isSynchronousGenerator(const clang::CXXRecordDecl *Class);

/// Whether a coroutine that returns \p Class can wait. A generator or an
/// optional that has a promise can't.
bool isAsynchronousType(const clang::CXXRecordDecl *Class);

/// The `operator()` of \p Lambda, or an instance of it if it is generic.
const clang::FunctionDecl *callOperatorOf(const clang::CXXRecordDecl &Lambda);

/// What a lambda, a function or a wrapper such as `std::function` returns. Null
/// for any other type.
clang::QualType resultOfCalling(clang::QualType Callable);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_MODEL_CLASSES_H
