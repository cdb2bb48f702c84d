//===--- Tasks.cpp - How a task starts, ends and is awaited ---------------===//

#include "checks/model/Classifier.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace awaitlint {

static constexpr uint32_t This = 1;
static constexpr uint32_t FirstParam = 2;
/// How many calls deep a member of an awaiter is read.
static constexpr unsigned MaxDepth = 3;

namespace {

/// The value of one key, and what shows it.
struct Verdict {
  const char *Value;
  const char *Evidence = nullptr;
};

} // namespace

/// The instances of \p Member if it is a template, and otherwise itself.
static SmallVector<const FunctionDecl *>
instancesOf(const FunctionDecl *Member) {
  if (!Member)
    return {};
  if (const FunctionTemplateDecl *Template =
          Member->getDescribedFunctionTemplate())
    return SmallVector<const FunctionDecl *>(Template->specializations());
  return {Member};
}

/// What the `await_suspend` of \p Awaiter does with what it is \p Given.
static std::optional<HandleUse> useOnSuspension(HandleUses &Handles,
                                                const CXXRecordDecl *Awaiter,
                                                uint32_t Given) {
  for (const FunctionDecl *Each :
       instancesOf(findMethod(Awaiter, "await_suspend")))
    if (const std::optional<HandleUse> Use = Handles.of(Each, Given))
      return Use;
  return std::nullopt;
}

static const CXXRecordDecl *resultClassOf(const CXXRecordDecl *Class,
                                          StringRef Name) {
  const FunctionDecl *Method = findMethod(Class, Name);
  return Method ? classOf(Method->getReturnType()) : nullptr;
}

static Verdict inferStart(HandleUses &Handles, const CXXRecordDecl &Class) {
  const CXXRecordDecl *Promise = promiseOf(&Class);
  const CXXRecordDecl *First = resultClassOf(Promise, "initial_suspend");
  if (isAlwaysReady(First))
    return {"eager", "initial_suspend() doesn't suspend"};
  if (const std::optional<HandleUse> Use =
          useOnSuspension(Handles, First, FirstParam);
      Use && (Use->Resumes || Use->Schedules))
    return {"eager", "initial_suspend() schedules the coroutine"};
  if (const CXXRecordDecl *Made = resultClassOf(Promise, "get_return_object");
      Made && hasAwaitMembers(Made) &&
      declaresSameEntity(promiseOf(Made), Promise) &&
      DeclLookup::nameOf(*Made) != DeclLookup::nameOf(Class) &&
      !(Made->hasDefinition() && Made->isDerivedFrom(&Class)) &&
      llvm::any_of(
          definitionOf(Made)->methods(), [&](const CXXMethodDecl *Each) {
            return declaresSameEntity(classOf(Each->getReturnType()), &Class) &&
                   Handles.of(Each, This).value_or(HandleUse()).Schedules;
          }))
    return {"eager", "it is what another task type gives once that is started"};
  return {"lazy", "initial_suspend() suspends"};
}

/// Whether \p Within, or a function that it calls, moves from a member.
static bool movesMember(HandleUses &Handles, const Stmt *Within,
                        unsigned Depth = 0) {
  if (!Within)
    return false;
  if (const auto *Call = dyn_cast<CallExpr>(Within)) {
    if (Call->isCallToStdMove() &&
        !isa<DeclRefExpr>(Call->getArg(0)->IgnoreParenImpCasts()))
      return true;
    if (const FunctionDecl *Callee = Handles.bodyOf(Call->getDirectCallee());
        Callee && Depth != MaxDepth &&
        movesMember(Handles, Callee->getBody(), Depth + 1))
      return true;
  }
  return llvm::any_of(Within->children(), [&](const Stmt *Child) {
    return movesMember(Handles, Child, Depth);
  });
}

static bool isCopyable(const CXXRecordDecl *Class) {
  Class = definitionOf(Class);
  return Class &&
         llvm::any_of(Class->ctors(), [](const CXXConstructorDecl *Each) {
           return Each->isCopyConstructor() && Each->isUserProvided();
         });
}

static Verdict inferAwait(HandleUses &Handles, const CXXRecordDecl &Class,
                          bool IsLazy) {
  if (isCopyable(&Class))
    return {"repeatable", "its copies share the work"};
  if (findMember(promiseOf(&Class), "yield_value") &&
      !findMember(promiseOf(&Class), "return_value"))
    return {"repeatable", "it yields values"};
  const SmallVector<const FunctionDecl *> Operators =
      findAwaitOperators(&Class);
  const auto *ForLvalues =
      llvm::find_if(Operators, [](const FunctionDecl *Each) {
        return cast<CXXMethodDecl>(Each)->getRefQualifier() != RQ_RValue;
      });
  const FunctionDecl *Operator = Operators.empty() ? nullptr
                                 : ForLvalues == Operators.end()
                                     ? Operators.front()
                                     : *ForLvalues;
  if (Handles.of(Operator, This).value_or(HandleUse()).Releases)
    return {"once", "an await takes the handle"};
  const CXXRecordDecl *Awaiter =
      Operator ? classOf(Operator->getReturnType()) : &Class;
  if (const std::optional<HandleUse> Use =
          useOnSuspension(Handles, Awaiter, This);
      IsLazy && Use && (Use->Resumes || Use->Schedules || Use->IsReturned) &&
      !Use->AsksIfDone &&
      constantResultOf(findMethod(Awaiter, "await_ready"), MaxDepth) == false)
    return {"once", "every await resumes the frame"};
  const FunctionDecl *Resume = findMethod(Awaiter, "await_resume");
  if (const FunctionDecl *Body = Handles.bodyOf(Resume);
      Body && Body->getReturnType()->isRecordType() &&
      movesMember(Handles, Body->getBody()))
    return {"value-once", "an await moves the result out"};
  if (Resume && Resume->getReturnType()->isLValueReferenceType())
    return {Operators.size() > 1 ? "rvalue-once" : "repeatable",
            "an await of an lvalue only refers to the result"};
  if (Handles.bodyOf(Resume) && Handles.of(Resume, This)->MayDestroy)
    return {"once", "an await destroys the frame"};
  return {"repeatable", Handles.bodyOf(Resume)
                            ? "an await leaves the result in place"
                            : nullptr};
}

static Verdict inferDrop(HandleUses &Handles, const CXXRecordDecl &Class,
                         bool IsLazy) {
  const CXXRecordDecl *Last = resultClassOf(promiseOf(&Class), "final_suspend");
  if (isAlwaysReady(Last))
    return {"detaches", "the frame frees itself when it ends"};
  const std::optional<HandleUse> Use =
      Handles.of(Class.hasDefinition() ? Class.getDestructor() : nullptr, This);
  if (Use && Use->Destroys)
    return {"cancels", "its destructor destroys the frame"};
  if (IsLazy)
    return {"cancels"};
  if (Use && Use->MayDestroy && !Use->Waits)
    return {"detaches",
            "its destructor destroys the frame only in some states"};
  if (Class.hasDefinition() && Class.hasTrivialDestructor())
    return {"detaches", "it has no destructor"};
  return {"cancels"};
}

std::optional<Deduction> inferTask(Classifier &Roles, HandleUses &Handles,
                                   const CXXRecordDecl &Class) {
  if (!Roles.isTaskClass(&Class))
    return std::nullopt;
  const Verdict Start = inferStart(Handles, Class);
  const bool IsLazy = StringRef(Start.Value) == "lazy";
  const Verdict Await = inferAwait(Handles, Class, IsLazy);
  const Verdict Drop = inferDrop(Handles, Class, IsLazy);
  SmallVector<StringRef> Evidence;
  for (const Verdict &Each : {Start, Await, Drop})
    if (Each.Evidence)
      Evidence.push_back(Each.Evidence);
  return Deduction{
      llvm::formatv("role: task, start: {0}, await: {1}, drop: {2}",
                    Start.Value, Await.Value, Drop.Value),
      llvm::join(Evidence, "; "), !Await.Evidence && hasAwaitMembers(&Class)};
}

static bool ownsThreads(Classifier &Roles, const CXXRecordDecl *Class) {
  return Class && Class->hasDefinition() &&
         llvm::any_of(
             Class->getDefinition()->fields(), [&](const FieldDecl *Field) {
               return Roles.roleOf(Field->getType()) == TypeRole::Container &&
                      Roles.findWithin(Field->getType(), TypeRole::Thread);
             });
}

std::optional<Deduction> inferAwaiter(Classifier &Roles, HandleUses &Handles,
                                      const CXXRecordDecl &Class) {
  const FunctionDecl *Resume = findMethod(&Class, "await_resume");
  if (!Resume || constantResultOf(findMethod(&Class, "await_ready")) != false)
    return std::nullopt;
  const std::optional<HandleUse> Use =
      useOnSuspension(Handles, &Class, FirstParam);
  if (!Use || Use->Resumes || Use->IsReturned || Use->IsPassedOn)
    return std::nullopt;
  if (Use->Destroys && !Use->Schedules)
    return Deduction{"role: failure", "await_suspend() destroys the coroutine"};
  // An awaiter with more to it waits for something, such as time or input.
  const auto IsPool = [&](const FieldDecl *Field) {
    return ownsThreads(Roles, classOf(Field->getType()->getPointeeType()));
  };
  if (Use->Schedules && Resume->getReturnType()->isVoidType() &&
      (Use->StartsThread || llvm::any_of(Class.fields(), IsPool)) &&
      llvm::all_of(Class.fields(), [&](const FieldDecl *Field) {
        return IsPool(Field) || holdsHandle(Field->getType());
      }))
    return Deduction{"role: hop",
                     "await_suspend() hands the coroutine to other threads"};
  return std::nullopt;
}

} // namespace awaitlint
