//===--- Classifier.cpp - What a type or a callee is ----------------------===//

#include "checks/model/Classifier.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace awaitlint {

/// How many calls deep a lock() is searched for something that blocks.
static constexpr unsigned MaxLockDepth = 4;

const CXXRecordDecl *classOf(QualType Type) {
  return Type.isNull() ? nullptr
                       : Type.getNonReferenceType()->getAsCXXRecordDecl();
}

SmallVector<QualType> typeArgumentsOf(QualType Type) {
  SmallVector<QualType> Types;
  const auto *Instance =
      dyn_cast_if_present<ClassTemplateSpecializationDecl>(classOf(Type));
  if (!Instance)
    return Types;
  for (const TemplateArgument &Argument : Instance->getTemplateArgs().asArray())
    for (const TemplateArgument &Each :
         Argument.getKind() == TemplateArgument::Pack ? Argument.pack_elements()
                                                      : ArrayRef(Argument))
      if (Each.getKind() == TemplateArgument::Type)
        Types.push_back(Each.getAsType());
  return Types;
}

/// The definition of \p Class, or of its template if nothing instantiated it.
static const CXXRecordDecl *definitionOf(const CXXRecordDecl *Class) {
  if (!Class || Class->hasDefinition())
    return Class ? Class->getDefinition() : nullptr;
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class))
    return Instance->getSpecializedTemplate()
        ->getTemplatedDecl()
        ->getDefinition();
  const CXXRecordDecl *Pattern = Class->getInstantiatedFromMemberClass();
  return Pattern ? Pattern->getDefinition() : nullptr;
}

SmallVector<const NamedDecl *> findMembers(const CXXRecordDecl *Class,
                                           DeclarationName Name) {
  SmallVector<const NamedDecl *> Members;
  Class = definitionOf(Class);
  if (!Class)
    return Members;
  for (const NamedDecl *Member : Class->lookup(Name))
    Members.push_back(Member->getUnderlyingDecl());
  if (Members.empty())
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (!Base.getType()->isDependentType())
        Members.append(findMembers(classOf(Base.getType()), Name));
  return Members;
}

static const NamedDecl *findMember(const CXXRecordDecl *Class, StringRef Name) {
  if (!Class)
    return nullptr;
  const auto Members =
      findMembers(Class, &Class->getASTContext().Idents.get(Name));
  return Members.empty() ? nullptr : Members.front();
}

static const FunctionDecl *findMethod(const CXXRecordDecl *Class,
                                      StringRef Name) {
  const NamedDecl *Member = findMember(Class, Name);
  return Member ? Member->getAsFunction() : nullptr;
}

/// The constant that every path through \p Function returns, if there is one.
static std::optional<bool> constantResultOf(const FunctionDecl *Function) {
  if (!Function)
    return std::nullopt;
  if (!Function->hasBody())
    if (const auto *Pattern = Function->getTemplateInstantiationPattern())
      Function = Pattern;
  std::optional<bool> Result;
  SmallVector<const Stmt *> Pending = {Function->getBody()};
  while (!Pending.empty()) {
    const Stmt *Next = Pending.pop_back_val();
    if (!Next || isa<Expr>(Next))
      continue;
    llvm::append_range(Pending, Next->children());
    const auto *Return = dyn_cast<ReturnStmt>(Next);
    if (!Return)
      continue;
    const Expr *Returned = Return->getRetValue();
    bool Value = false;
    if (!Returned || Returned->isValueDependent() ||
        !Returned->EvaluateAsBooleanCondition(Value,
                                              Function->getASTContext()) ||
        Result.value_or(Value) != Value)
      return std::nullopt;
    Result = Value;
  }
  return Result;
}

static bool isAlwaysReady(const CXXRecordDecl *Awaiter) {
  const FunctionDecl *Suspend = findMethod(Awaiter, "await_suspend");
  return constantResultOf(findMethod(Awaiter, "await_ready")) == true ||
         (Suspend && Suspend->getReturnType()->isBooleanType() &&
          constantResultOf(Suspend) == false);
}

static bool hasAwaitMembers(const CXXRecordDecl *Class) {
  if (!Class)
    return false;
  const DeclarationName Operator =
      Class->getASTContext().DeclarationNames.getCXXOperatorName(OO_Coawait);
  return findMember(Class, "await_ready") ||
         !findMembers(Class, Operator).empty();
}

static const CXXRecordDecl *promiseOf(const CXXRecordDecl *Class) {
  const NamedDecl *Promise = findMember(Class, "promise_type");
  if (const auto *Alias = dyn_cast_if_present<TypedefNameDecl>(Promise))
    return classOf(Alias->getUnderlyingType());
  return dyn_cast_if_present<CXXRecordDecl>(Promise);
}

const TypeEntry *Classifier::entryOf(QualType Type) {
  const CXXRecordDecl *Class = classOf(Type);
  if (!Class)
    return nullptr;
  if (const TypeEntry *Entry = Lookup.entryOf(*Class))
    return Entry;
  // A class that only extends a view is that view.
  if (!Class->hasDefinition() || Class->getNumBases() != 1 ||
      !Class->getDefinition()->field_empty())
    return nullptr;
  const TypeEntry *Base = entryOf(Class->bases_begin()->getType());
  return Base && Base->Role == TypeRole::View ? Base : nullptr;
}

TypeRole Classifier::roleOf(QualType Type) {
  const TypeEntry *Entry = entryOf(Type);
  return Entry ? Entry->Role : TypeRole::None;
}

const TypeEntry *Classifier::findWithin(QualType Type, TypeRole Role) {
  if (roleOf(Type) == Role)
    return entryOf(Type);
  for (const QualType Argument : typeArgumentsOf(Type))
    if (const TypeEntry *Entry = findWithin(Argument, Role))
      return Entry;
  return nullptr;
}

const FunctionEntry *Classifier::entryOf(const CallSignature &Call) {
  if (const FunctionEntry *Entry = Lookup.entryOf(Call))
    return Entry;
  const CXXRecordDecl *Class = Call.ObjectClass;
  if (!Class || Call.FunctionObject || !Call.Callee->getIdentifier())
    return nullptr;
  // A lock() that takes arguments or gives something back, such as a guard, is
  // an ordinary function.
  const FunctionEntry *Entry = Lookup.entryOf(*Call.Callee, TypeRole::Mutex);
  if (!Entry || Call.Callee->getReturnType()->isRecordType())
    return nullptr;
  return isThreadMutex(Class->getASTContext().getCanonicalTagType(Class))
             ? Entry
             : nullptr;
}

/// Whether \p Class has a thread lock's guard in it, or points to its mutex.
bool Classifier::holdsThreadLock(const CXXRecordDecl &Class) {
  return llvm::any_of(Class.fields(), [&](const FieldDecl *Field) {
    const QualType Pointee = Field->getType()->getPointeeType();
    return Pointee.isNull() ? isThreadGuard(Field->getType())
                            : isThreadMutex(Pointee) || isThreadGuard(Pointee);
  });
}

Visibility Classifier::visibilityOf(const FunctionDecl &Function) {
  const auto Compute = [&] {
    const FunctionDecl *Definition = Function.getDefinition();
    const FunctionDecl &Written = Definition ? *Definition : Function;
    if (Owners.isOpaque(Written) || Function.getBuiltinID() != 0)
      return Visibility::Library;
    // A model entry wins over the bodies of the type's members.
    const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
    if (const TypeEntry *Owner =
            Method ? Lookup.entryOf(*Method->getParent()) : nullptr;
        Owner && Owner->Role != TypeRole::None)
      return Visibility::Library;
    if (Owners.isInSystemHeader(Written.getLocation())) {
      if (!Method || !Definition || !holdsThreadLock(*Method->getParent()))
        return Visibility::Library;
    }
    if (Function.isDefaulted() || Function.isImplicit())
      return Visibility::Library;
    if (Function.hasBody())
      return Visibility::Visible;
    const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
    return Definition || (Pattern && Pattern->isDefined()) ? Visibility::Skipped
                                                           : Visibility::Hidden;
  };
  if (const auto Known = Visibilities.find(&Function);
      Known != Visibilities.end())
    return Known->second;
  const Visibility Result = Compute();
  Visibilities[&Function] = Result;
  return Result;
}

std::optional<TaskTraits> Classifier::taskTraitsOf(QualType Type) {
  if (const TypeEntry *Entry = entryOf(Type)) {
    if (Entry->Role != TypeRole::Task)
      return std::nullopt;
    TaskTraits Traits = Entry->Task;
    Traits.Entry = Entry;
    const SmallVector<QualType> Values = typeArgumentsOf(Type);
    if (Traits.Await == TaskAwait::ValueOnce && !Values.empty() &&
        !Values.front()->isVoidType())
      Traits.Await = TaskAwait::Once;
    return Traits;
  }
  const CXXRecordDecl *Class = classOf(Type);
  if (!findMember(Class, "promise_type") || isSynchronousGenerator(Type))
    return std::nullopt;
  const auto PassesThrough = [Promise = promiseOf(Class)](StringRef Point) {
    const FunctionDecl *Method = findMethod(Promise, Point);
    return Method && isAlwaysReady(classOf(Method->getReturnType()));
  };
  // Nothing in the language says that a second await is wrong.
  return TaskTraits{
      PassesThrough("initial_suspend") ? TaskStart::Eager : TaskStart::Lazy,
      TaskAwait::Repeatable,
      PassesThrough("final_suspend") ? TaskDrop::Detaches : TaskDrop::Cancels};
}

bool Classifier::isInert(QualType Type) {
  if (const TypeEntry *Entry = entryOf(Type))
    return Entry->Role == TypeRole::Task &&
           Entry->Task.Start == TaskStart::Lazy;
  const std::optional<TaskTraits> Traits = taskTraitsOf(Type);
  if (!Traits || Traits->Start == TaskStart::Eager ||
      Traits->Drop == TaskDrop::Detaches || !hasAwaitMembers(classOf(Type)))
    return false;
  // A first awaiter that looks at the coroutine's handle may schedule it.
  const FunctionDecl *Start =
      findMethod(promiseOf(classOf(Type)), "initial_suspend");
  const FunctionDecl *Park =
      Start ? findMethod(classOf(Start->getReturnType()), "await_suspend")
            : nullptr;
  return Park && Park->hasBody() && Park->getBody()->children().empty();
}

bool Classifier::isSynchronousGenerator(QualType Type) {
  const CXXRecordDecl *Class = classOf(Type);
  if (!Class || hasAwaitMembers(Class))
    return false;
  if (const FunctionDecl *Begin = findMethod(Class, "begin"))
    return !hasAwaitMembers(classOf(Begin->getReturnType()));
  const FunctionDecl *Transform =
      findMethod(promiseOf(Class), "await_transform");
  return Transform && Transform->isDeleted();
}

bool Classifier::isAwaitable(QualType Type) {
  return taskTraitsOf(Type) || hasAwaitMembers(classOf(Type));
}

bool Classifier::maySuspend(QualType Operand, QualType Awaiter) {
  if (roleOf(Operand) == TypeRole::Immediate)
    return false;
  if (!classOf(Awaiter)) {
    // The promise may turn anything else into an awaiter that is ready.
    if (!isAwaitable(Operand))
      return false;
    Awaiter = Operand;
  }
  // A body that the parser skipped may be `return true`.
  const FunctionDecl *Ready = findMethod(classOf(Awaiter), "await_ready");
  if (Ready && Ready->getDefinition() &&
      Ready->getDefinition()->hasSkippedBody())
    return taskTraitsOf(Operand).has_value();
  return !isAlwaysReady(classOf(Awaiter));
}

bool Classifier::isThreadMutex(QualType Type) {
  const CXXRecordDecl *Class = classOf(Type);
  if (!Class)
    return false;
  if (const TypeEntry *Entry = Lookup.entryOf(*Class))
    return Entry->Role == TypeRole::Mutex;
  // The placeholder ends the search when lock() calls itself.
  if (const auto [Slot, IsNew] = InferredMutexes.try_emplace(Class); !IsNew)
    return Slot->second;
  const auto *Lock =
      dyn_cast_if_present<CXXMethodDecl>(findMethod(Class, "lock"));
  bool Blocks = false;
  if (Lock && Lock->getReturnType()->isVoidType() && Lock->param_empty() &&
      findMember(Class, "unlock") && !holdsThreadLock(*Lock->getParent())) {
    const TypeEntry *Base = Lookup.entryOf(*Lock->getParent());
    Blocks = Base ? Base->Role == TypeRole::Mutex
                  : reachesThreadLock(Lock->getBody(), /*InLoop=*/false, 0);
  }
  return InferredMutexes[Class] = Blocks;
}

bool Classifier::mayBeAwaited(QualType Mutex) {
  const CXXRecordDecl *Class = definitionOf(classOf(Mutex));
  return Class && !entryOf(Mutex) &&
         llvm::any_of(Class->methods(), [&](const CXXMethodDecl *Method) {
           return isAwaitable(Method->getReturnType());
         });
}

bool Classifier::reachesThreadLock(const Stmt *Body, bool InLoop,
                                   unsigned Depth) {
  if (!Body || Depth > MaxLockDepth)
    return false;
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Body))
    if (isThreadGuard(Construct->getType()))
      return true;
  const auto *Call = dyn_cast<CallExpr>(Body);
  if (const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr) {
    const auto *Member = dyn_cast<CXXMemberCallExpr>(Call);
    const CXXRecordDecl *Class =
        Member ? Member->getImplicitObjectArgument()->getBestDynamicClassType()
               : nullptr;
    if (const FunctionEntry *Entry = Lookup.entryOf({Callee, Class})) {
      if (Entry->Role == FunctionRole::Lock || Entry->Blocks ||
          (Entry->Role == FunctionRole::Spins && InLoop))
        return true;
    } else if (!(Class && Lookup.entryOf(*Class)) &&
               reachesThreadLock(Callee->getBody(), InLoop, Depth + 1)) {
      return true;
    }
  }
  InLoop |= isa<WhileStmt, DoStmt, ForStmt>(Body);
  return llvm::any_of(Body->children(), [&](const Stmt *Child) {
    return reachesThreadLock(Child, InLoop, Depth);
  });
}

bool Classifier::isThreadGuard(QualType Type) {
  if (roleOf(Type) != TypeRole::Guard)
    return false;
  // The same guard template also holds async mutexes.
  const SmallVector<QualType> Arguments = typeArgumentsOf(Type);
  const auto Blocks = [&](QualType Each) {
    return isThreadMutex(Each) || isThreadGuard(Each);
  };
  const auto MayBeMutex = [&](QualType Each) {
    const CXXRecordDecl *Class = classOf(Each);
    return Class && (!definitionOf(Class) || findMember(Class, "unlock") ||
                     findMember(Class, "unlock_shared"));
  };
  return llvm::any_of(Arguments, Blocks) ||
         llvm::none_of(Arguments, MayBeMutex);
}

} // namespace awaitlint
