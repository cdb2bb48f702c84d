//===--- KnownTypes.h - Types that an expression leaves open ----*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_LOWERING_KNOWNTYPES_H
#define AWAITLINT_CHECKS_LOWERING_KNOWNTYPES_H

#include "checks/model/Classifier.h"

namespace awaitlint {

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
