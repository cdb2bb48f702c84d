//===--- Streams.cpp - The steps of an abstract stream --------------------===//
//
// A virtual function has no body to read, but Asio's concepts of a stream fix
// the names of its two steps.
//
//===----------------------------------------------------------------------===//

#include "checks/model/Classifier.h"

using namespace clang;

namespace awaitlint {

/// How many of the first parameters give a buffer: a view, or an address of
/// bytes and a size.
static unsigned countBufferParams(Classifier &Roles,
                                  const CXXMethodDecl &Method) {
  if (Method.param_empty())
    return 0;
  const QualType First = Method.getParamDecl(0)->getType();
  if (Roles.roleOf(First) == TypeRole::View)
    return 1;
  const QualType Byte = First->getPointeeType();
  return First->isPointerType() && Method.getNumParams() > 1 &&
                 (Byte->isVoidType() || Byte->isCharType() ||
                  Byte->isStdByteType()) &&
                 Method.getParamDecl(1)->getType()->isIntegerType()
             ? 2
             : 0;
}

static bool isStep(Classifier &Roles, const CXXMethodDecl &Method,
                   StringRef Name) {
  return Method.isVirtual() && isCalled(Method, Name) &&
         Roles.taskTraitsOf(Method.getReturnType()) &&
         countBufferParams(Roles, Method) != 0;
}

/// Only POSIX's form of `read` counts: another may take an offset or a name.
static bool isReadStep(Classifier &Roles, const CXXMethodDecl &Method) {
  return isStep(Roles, Method, "readsome") ||
         (isStep(Roles, Method, "read") && Method.isPureVirtual() &&
          Method.getNumParams() == 2 && countBufferParams(Roles, Method) == 2 &&
          !Method.getParamDecl(0)
               ->getType()
               ->getPointeeType()
               .isConstQualified());
}

std::optional<Deduction> inferStreamStep(Classifier &Roles,
                                         const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (!Method || !Method->isVirtual())
    return std::nullopt;
  const char *Evidence = "it is a member of an abstract stream";
  if (isReadStep(Roles, *Method))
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
                     return isReadStep(Roles, *Each) ||
                            isStep(Roles, *Each, "writesome");
                   }))
    return Deduction{"role: close", Evidence};
  return std::nullopt;
}

} // namespace awaitlint
