//===--- Streams.cpp - The steps of an abstract stream --------------------===//
//
// A virtual function has no body to read, but Asio's concepts of a stream fix
// the names of its two steps.
//
//===----------------------------------------------------------------------===//

#include "checks/model/Classifier.h"

using namespace clang;

namespace awaitlint {

static bool isStep(Classifier &Roles, const CXXMethodDecl &Method,
                   StringRef Name) {
  return Method.isVirtual() && isCalled(Method, Name) &&
         !Method.param_empty() && Roles.taskTraitsOf(Method.getReturnType()) &&
         Roles.roleOf(Method.getParamDecl(0)->getType()) == TypeRole::View;
}

std::optional<Deduction> inferStreamStep(Classifier &Roles,
                                         const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (!Method || !Method->isVirtual())
    return std::nullopt;
  const char *Evidence = "it is a member of an abstract stream";
  if (isStep(Roles, *Method, "readsome"))
    return Deduction{"role: operation, grade: consuming, direction: read, "
                     "input: message, buffer: 0",
                     Evidence};
  if (isStep(Roles, *Method, "writesome"))
    return Deduction{
        "role: operation, grade: consuming, direction: write, lane: write",
        Evidence};
  if (isCalled(*Method, "accept") && Method->param_empty() &&
      Roles.taskTraitsOf(Method->getReturnType()))
    return Deduction{
        "role: operation, grade: consuming, direction: read, input: connection",
        "it is the step of an abstract acceptor"};
  if (isCalled(*Method, "close") &&
      llvm::any_of(Method->getParent()->methods(),
                   [&](const CXXMethodDecl *Each) {
                     return isStep(Roles, *Each, "readsome") ||
                            isStep(Roles, *Each, "writesome");
                   }))
    return Deduction{"role: close", Evidence};
  return std::nullopt;
}

} // namespace awaitlint
