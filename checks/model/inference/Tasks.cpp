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

/// \p Class, and then the other instances of the same source. Clang makes only
/// the members that are used, so one may show what another doesn't.
static SmallVector<const CXXRecordDecl *>
withSiblings(const CXXRecordDecl &Class) {
  SmallVector<const CXXRecordDecl *> Found = {&Class};
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
  if (!Instance)
    return Found;
  const auto SourceOf = [](const CXXRecordDecl *Each) {
    const CXXRecordDecl *Definition = definitionOf(Each);
    return Definition ? Definition->getLocation() : SourceLocation();
  };
  for (const CXXRecordDecl *Each :
       Instance->getSpecializedTemplate()->specializations())
    if (Each != Instance && Each->hasDefinition() &&
        SourceOf(Each) == SourceOf(&Class))
      Found.push_back(Each);
  return Found;
}

/// The first verdict on one of those that has evidence.
static Verdict
firstShown(const CXXRecordDecl &Class,
           llvm::function_ref<Verdict(const CXXRecordDecl &)> Infer) {
  for (const CXXRecordDecl *Each : withSiblings(Class))
    if (const Verdict Found = Infer(*Each); Found.Evidence)
      return Found;
  return Infer(Class);
}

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

/// Whether the coroutines of \p Class return another task type, which gives a
/// \p Class when it is started.
static bool isHandleOfStarted(HandleUses &Handles, const CXXRecordDecl &Class) {
  const CXXRecordDecl *Made =
      resultClassOf(promiseOf(&Class), "get_return_object");
  const std::string Name = DeclLookup::nameOf(Class);
  if (!findPromise(Made) || DeclLookup::nameOf(*Made) == Name)
    return false;
  return llvm::any_of(withSiblings(*Made), [&](const CXXRecordDecl *Sibling) {
    return llvm::any_of(
        definitionOf(Sibling)->methods(), [&](const CXXMethodDecl *Each) {
          const CXXRecordDecl *Result = classOf(Each->getReturnType());
          return Result && DeclLookup::nameOf(*Result) == Name &&
                 Handles.of(Each, This).value_or(HandleUse()).Schedules;
        });
  });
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
  if (llvm::any_of(withSiblings(Class), [&](const CXXRecordDecl *Each) {
        return isHandleOfStarted(Handles, *Each);
      }))
    return {"eager", "it is what another task type gives once that is started"};
  return {"lazy", "initial_suspend() suspends"};
}

/// Whether \p Call is one of `std::move` or `std::exchange`, also in a
/// template.
static bool takesValue(const CallExpr &Call) {
  const NamedDecl *Callee = Call.getDirectCallee();
  if (const auto *Lookup = dyn_cast<UnresolvedLookupExpr>(Call.getCallee());
      Lookup && Lookup->getNumDecls() != 0)
    Callee = *Lookup->decls_begin();
  return Callee && Callee->isInStdNamespace() && Callee->getIdentifier() &&
         Call.getNumArgs() != 0 &&
         ((Callee->getName() == "move" && Call.getNumArgs() == 1) ||
          Callee->getName() == "exchange");
}

/// Whether \p Within, or a function that it calls, moves from a member.
static bool movesMember(HandleUses &Handles, const Stmt *Within,
                        unsigned Depth = 0) {
  if (!Within)
    return false;
  if (const auto *Call = dyn_cast<CallExpr>(Within)) {
    if (takesValue(*Call) &&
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

/// Whether \p Operator, or its template, hands the awaiter what the task has:
///
///   auto operator co_await() { return awaiter(std::move(state_)); }
static bool givesStateAway(HandleUses &Handles, const FunctionDecl *Operator) {
  if (Handles.of(Operator, This).value_or(HandleUse()).Releases)
    return true;
  const FunctionDecl *Body = Handles.bodyOf(Operator);
  if (const FunctionDecl *Pattern =
          Operator ? Operator->getTemplateInstantiationPattern() : nullptr;
      !Body && Pattern)
    Body = Handles.bodyOf(Pattern);
  return Body && movesMember(Handles, Body->getBody(), MaxDepth);
}

/// The verdict on an await through \p Operator, or of \p Class itself.
static Verdict inferAwait(HandleUses &Handles, const CXXRecordDecl &Class,
                          const FunctionDecl *Operator, bool IsLazy) {
  if (givesStateAway(Handles, Operator))
    return {"once", "an await takes the handle"};
  const CXXRecordDecl *Awaiter =
      Operator ? classOf(Operator->getReturnType()) : &Class;
  if (const std::optional<HandleUse> Use =
          useOnSuspension(Handles, Awaiter, This);
      IsLazy && Use && (Use->Resumes || Use->Schedules || Use->IsReturned) &&
      !Use->AsksIfDone &&
      constantResultOf(findMethod(Awaiter, "await_ready"), MaxDepth) == false)
    return {"once", "every await resumes the frame"};
  const FunctionDecl *Resume =
      Handles.bodyOf(findMethod(Awaiter, "await_resume"));
  if (!Resume)
    return {"repeatable"};
  if (Resume->getReturnType()->isLValueReferenceType())
    return {"repeatable", "an await only refers to the result"};
  if (!Resume->getReturnType()->isVoidType() &&
      movesMember(Handles, Resume->getBody()))
    return {"value-once", "an await moves the result out"};
  if (Handles.of(Resume, This)->MayDestroy)
    return {"once", "an await destroys the frame"};
  return {"repeatable"};
}

static Verdict inferAwait(HandleUses &Handles, const CXXRecordDecl &Class,
                          bool IsLazy) {
  if (isCopyable(&Class))
    return {"repeatable", "its copies share the work"};
  if (findMember(promiseOf(&Class), "yield_value") &&
      !findMember(promiseOf(&Class), "return_value"))
    return {"repeatable", "it yields values"};
  const FunctionDecl *ForLvalues = nullptr;
  const FunctionDecl *ForRvalues = nullptr;
  for (const FunctionDecl *Each : findAwaitOperators(&Class))
    (cast<CXXMethodDecl>(Each)->getRefQualifier() == RQ_RValue ? ForRvalues
                                                               : ForLvalues) =
        Each;
  if (!ForLvalues || !ForRvalues)
    return inferAwait(Handles, Class, ForLvalues ? ForLvalues : ForRvalues,
                      IsLazy);
  const auto UsesUp = [](const Verdict &Each) {
    return StringRef(Each.Value) != "repeatable";
  };
  if (const Verdict Named = inferAwait(Handles, Class, ForLvalues, IsLazy);
      UsesUp(Named))
    return Named;
  if (UsesUp(inferAwait(Handles, Class, ForRvalues, IsLazy)))
    return {"rvalue-once", "an await of an rvalue takes the result"};
  return {"repeatable"};
}

static bool hasThrow(const Stmt *Within) {
  return Within && (isa<CXXThrowExpr>(Within) ||
                    llvm::any_of(Within->children(), hasThrow));
}

/// Whether the promise wraps each await in one that may throw, which is how a
/// task is cancelled.
static bool mayBeCancelled(const CXXRecordDecl &Class) {
  const NamedDecl *Transform = findMember(promiseOf(&Class), "await_transform");
  return Transform &&
         llvm::any_of(
             Transform->getDeclContext()->decls(), [](const Decl *Member) {
               if (const auto *Template = dyn_cast<ClassTemplateDecl>(Member))
                 Member = Template->getTemplatedDecl();
               if (const auto *Proxy = dyn_cast<CXXRecordDecl>(Member);
                   Proxy && Proxy->getDescribedClassTemplate())
                 if (const ClassTemplateDecl *Source =
                         Proxy->getDescribedClassTemplate()
                             ->getInstantiatedFromMemberTemplate())
                   Member = Source->getTemplatedDecl();
               const auto *Proxy = dyn_cast<CXXRecordDecl>(Member);
               const FunctionDecl *Resume = findMethod(Proxy, "await_resume");
               return Resume && hasThrow(Resume->getBody());
             });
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
  if (IsLazy || mayBeCancelled(Class))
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
  const Verdict Await = firstShown(Class, [&](const CXXRecordDecl &Each) {
    return inferAwait(Handles, Each, IsLazy);
  });
  const Verdict Drop = firstShown(Class, [&](const CXXRecordDecl &Each) {
    return inferDrop(Handles, Each, IsLazy);
  });
  SmallVector<StringRef> Evidence;
  Evidence.push_back(Start.Evidence);
  Evidence.push_back(Await.Evidence ? Await.Evidence : "'await' is assumed");
  Evidence.push_back(Drop.Evidence ? Drop.Evidence : "'drop' is assumed");
  return Deduction{
      llvm::formatv("role: task, start: {0}, await: {1}, drop: {2}",
                    Start.Value, Await.Value, Drop.Value),
      llvm::join(Evidence, "; "),
      !Await.Evidence && StringRef(Drop.Value) != "detaches"};
}

const FunctionDecl *findStarter(HandleUses &Handles,
                                const CXXRecordDecl &Class) {
  for (const CXXRecordDecl *Each : withSiblings(Class)) {
    SmallVector<const CXXRecordDecl *> Awaiters = {Each};
    for (const FunctionDecl *Operator : findAwaitOperators(Each))
      Awaiters.push_back(classOf(Operator->getReturnType()));
    for (const CXXRecordDecl *Awaiter : Awaiters)
      if (const std::optional<HandleUse> Use =
              useOnSuspension(Handles, Awaiter, This))
        return Use->Resumes || Use->Schedules || Use->IsReturned ||
                       Use->Commands.size() != 1
                   ? nullptr
                   : Use->Commands.front();
  }
  return nullptr;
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
    return Roles.ownsThreads(classOf(Field->getType()->getPointeeType()));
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
