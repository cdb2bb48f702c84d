//===--- Locks.cpp - Locks, from attributes and from types ----------------===//

#include "checks/model/Classifier.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace awaitlint {

/// Whether \p Class is a capability of the thread-safety analysis that threads
/// wait for. Others stand for a role or a thread, or are awaited.
static bool isMutexByAttribute(Classifier &Roles, const CXXRecordDecl *Class) {
  const auto *Capability = Class ? Class->getAttr<CapabilityAttr>() : nullptr;
  return Capability &&
         (Capability->getName().empty() ||
          Capability->getName().ends_with("mutex")) &&
         llvm::none_of(Class->methods(), [&](const CXXMethodDecl *Each) {
           return Roles.involvesWork(Each->getReturnType());
         });
}

static bool isGuardByAttribute(Classifier &Roles, const CXXRecordDecl &Class) {
  return Class.hasAttr<ScopedLockableAttr>() &&
         llvm::any_of(Class.ctors(), [&](const CXXConstructorDecl *Each) {
           if (!Each->hasAttr<AcquireCapabilityAttr>() || Each->param_empty())
             return false;
           const QualType Mutex =
               Each->getParamDecl(0)->getType()->getPointeeType();
           return !Mutex.isNull() && Roles.isThreadMutex(Mutex);
         });
}

/// What an await of \p Awaitable gives, if its declarations say.
static QualType resultOfAwaiting(Classifier &Roles, QualType Awaitable) {
  const CXXRecordDecl *Class = classOf(Awaitable);
  if (Roles.isTaskClass(Class) || (Class && Roles.lookup().entryOf(*Class) &&
                                   Roles.taskTraitsOf(Awaitable))) {
    const SmallVector<QualType> Values = typeArgumentsOf(Awaitable);
    return Values.empty() ? QualType() : Values.front();
  }
  if (const auto Operators = findAwaitOperators(Class); !Operators.empty())
    Class = classOf(Operators.front()->getReturnType());
  const FunctionDecl *Resume = findMethod(Class, "await_resume");
  return Resume ? Resume->getReturnType() : QualType();
}

/// The class to which \p Class gives something back when it ends, if it has
/// nothing more in it than a pointer to that and some numbers.
static const CXXRecordDecl *lenderOf(const CXXRecordDecl *Class) {
  if (!Class || !Class->hasDefinition() || Class->getNumBases() != 0 ||
      !Class->hasUserDeclaredDestructor() || Class->hasTrivialDestructor())
    return nullptr;
  const CXXRecordDecl *Lender = nullptr;
  for (const FieldDecl *Field : Class->getDefinition()->fields()) {
    const CXXRecordDecl *Pointee = classOf(Field->getType()->getPointeeType());
    if (Pointee ? Lender != nullptr
                : !Field->getType()->isIntegralOrEnumerationType())
      return nullptr;
    Lender = Pointee ? Pointee : Lender;
  }
  return definitionOf(Lender);
}

static bool isAsyncLock(Classifier &Roles, const CXXMethodDecl &Method) {
  return isCalled(Method, "lock") && Method.getMinRequiredArguments() == 0 &&
         Roles.isAwaitable(Method.getReturnType());
}

/// Whether \p Class has a mutex's members, with a lock that is awaited.
static bool isAsyncMutex(Classifier &Roles, const CXXRecordDecl *Class) {
  return Class &&
         llvm::any_of(Class->methods(),
                      [&](const CXXMethodDecl *Each) {
                        return isAsyncLock(Roles, *Each);
                      }) &&
         llvm::any_of(Class->methods(), [](const CXXMethodDecl *Each) {
           return isCalled(*Each, "unlock");
         });
}

static bool isAsyncAcquire(Classifier &Roles, const CXXMethodDecl &Method) {
  if (!isCalled(Method, "acquire") || Method.isStatic() ||
      Method.getMinRequiredArguments() != 0)
    return false;
  const QualType Result = resultOfAwaiting(Roles, Method.getReturnType());
  return !Result.isNull() && Result->isVoidType();
}

static bool isRelease(const CXXMethodDecl &Method) {
  return isCalled(Method, "release") && !Method.isStatic() &&
         Method.getMinRequiredArguments() == 0 &&
         Method.getReturnType()->isVoidType();
}

/// Whether \p Class has the members of the standard's semaphore, with an
/// `acquire` that is awaited.
static bool isAsyncSemaphore(Classifier &Roles, const CXXRecordDecl &Class) {
  return llvm::any_of(
             Class.methods(),
             [](const CXXMethodDecl *Each) { return isRelease(*Each); }) &&
         llvm::any_of(Class.methods(), [&](const CXXMethodDecl *Each) {
           return isAsyncAcquire(Roles, *Each);
         });
}

std::optional<Deduction> inferLockType(Classifier &Roles,
                                       const CXXRecordDecl &Class) {
  if (isMutexByAttribute(Roles, &Class))
    return Deduction{"role: mutex", "it has the attribute 'capability'"};
  if (isGuardByAttribute(Roles, Class))
    return Deduction{"role: guard", "it has the attribute 'scoped_lockable'"};
  const CXXRecordDecl *Lender = lenderOf(&Class);
  if (Lender && !Roles.owners().isOpaque(Class) && !hasAwaitMembers(&Class) &&
      llvm::any_of(llvm::concat<const CXXMethodDecl *>(Lender->methods(),
                                                       Class.methods()),
                   [&](const CXXMethodDecl *Each) {
                     return declaresSameEntity(
                         classOf(
                             resultOfAwaiting(Roles, Each->getReturnType())),
                         &Class);
                   }))
    return Deduction{"role: permit",
                     "an await gives it, and it points back to its lender"};
  return std::nullopt;
}

static std::optional<Deduction>
inferFromAttributes(const CXXMethodDecl &Method) {
  if (const auto *Acquire = Method.getAttr<AcquireCapabilityAttr>();
      Acquire && Acquire->args_size() == 0)
    return Deduction{"role: lock", "it has the attribute 'acquire_capability'"};
  if (const auto *Release = Method.getAttr<ReleaseCapabilityAttr>();
      Release && Release->args_size() == 0)
    return Deduction{"role: unlock",
                     "it has the attribute 'release_capability'"};
  const auto *Attempt = Method.getAttr<TryAcquireCapabilityAttr>();
  if (bool Success = false;
      Attempt && Attempt->args_size() == 0 &&
      !Attempt->getSuccessValue()->isValueDependent() &&
      Attempt->getSuccessValue()->EvaluateAsBooleanCondition(
          Success, Method.getASTContext()))
    return Deduction{Success ? "role: try-lock" : "role: try-lock, success: 0",
                     "it has the attribute 'try_acquire_capability'"};
  return std::nullopt;
}

std::optional<Deduction> inferLockFunction(Classifier &Roles,
                                           const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (!Method || Roles.owners().isOpaque(Function))
    return std::nullopt;
  const CXXRecordDecl &Class = *Method->getParent();
  if (!Method->isStatic() &&
      (isMutexByAttribute(Roles, &Class) || isGuardByAttribute(Roles, Class)))
    return inferFromAttributes(*Method);
  if ((isRelease(*Method) || isAsyncAcquire(Roles, *Method)) &&
      isAsyncSemaphore(Roles, Class))
    return Deduction{isRelease(*Method)
                         ? "role: operation, gives: permit, synchronous: true"
                         : "role: operation, takes: permit",
                     "its class has the members of a semaphore"};
  const QualType Result = resultOfAwaiting(Roles, Function.getReturnType());
  if (Result.isNull())
    return std::nullopt;
  if (Result->isVoidType() && isAsyncLock(Roles, *Method) &&
      isAsyncMutex(Roles, &Class))
    return Deduction{"role: operation, locks: true",
                     "its class has the members of a mutex, and it is awaited"};
  if (!Result->isRecordType())
    return std::nullopt;
  // A guard's own factory is given the lender.
  const CXXRecordDecl *Subject =
      !Method->isStatic() ? &Class
      : Method->param_size() == 1
          ? classOf(Method->getParamDecl(0)->getType()->getPointeeType())
          : nullptr;
  if (Subject && declaresSameEntity(lenderOf(classOf(Result)), Subject) &&
      Roles.roleOf(Result) == TypeRole::Permit)
    return Deduction{isAsyncMutex(Roles, definitionOf(Subject)) ||
                             isAsyncLock(Roles, *Method)
                         ? "role: operation, takes: permit, locks: true"
                         : "role: operation, takes: permit",
                     "its await gives a permit of its object's"};
  if (Roles.roleOf(Result) == TypeRole::Guard && !Roles.isThreadGuard(Result) &&
      llvm::any_of(typeArgumentsOf(Result), [&](QualType Each) {
        return declaresSameEntity(classOf(Each), &Class);
      }))
    return Deduction{"role: operation, locks: true",
                     "its await gives a guard of its object"};
  return std::nullopt;
}

} // namespace awaitlint
