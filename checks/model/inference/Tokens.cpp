//===--- Tokens.cpp - Stop tokens and their sources -----------------------===//
//
// The standard's concepts fix the names of their members.
//
//===----------------------------------------------------------------------===//

#include "checks/model/Classifier.h"

using namespace clang;

namespace awaitlint {

static bool isStopSource(const CXXRecordDecl *Class) {
  return findMethod(Class, "request_stop") && findMethod(Class, "get_token");
}

std::optional<Deduction> inferStopToken(const CXXRecordDecl &Class) {
  if (findMethod(&Class, "stop_requested") &&
      findMethod(&Class, "stop_possible") &&
      !findMethod(&Class, "request_stop"))
    return Deduction{"role: stop-token", "it has the members of a stop token"};
  return std::nullopt;
}

std::optional<Deduction> inferStopFunction(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (!Method || !Method->getIdentifier() ||
      (Method->getName() != "request_stop" &&
       Method->getName() != "get_token") ||
      !isStopSource(Method->getParent()))
    return std::nullopt;
  return Deduction{Method->getName() == "get_token" ? "role: token"
                                                    : "role: abort",
                   "its class has the members of a stop source"};
}

} // namespace awaitlint
