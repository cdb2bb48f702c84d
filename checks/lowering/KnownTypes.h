//===--- KnownTypes.h - Types that an expression leaves open ----*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_LOWERING_KNOWNTYPES_H
#define AWAITLINT_CHECKS_LOWERING_KNOWNTYPES_H

#include "checks/model/Classifier.h"

namespace awaitlint {

/// The pointer that \p Object follows, or else that object.
const clang::Expr *withoutDereference(const clang::Expr &Object);

/// The `new`, or the call such as `make_shared`, that gives \p Init its object.
const clang::Expr *findAllocation(const clang::Expr *Init, Classifier &Roles);

/// The dynamic class of \p Object, if it is reached through a local pointer
/// that is never given another object than its first:
///
///   auto session = std::make_shared<Session>();
///   session->start();
const clang::CXXRecordDecl *findExactClass(const clang::Expr &Object,
                                           Classifier &Roles);

/// Whether the dependent expression \p E gives a task, whatever the template's
/// arguments are:
///
///   Task<T> load();
///   Task<> save() { co_await load(); }
bool isSurelyTask(const clang::Expr &E, Classifier &Roles,
                  clang::ASTContext &Context);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_LOWERING_KNOWNTYPES_H
