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

const TypeEntry *Classifier::entryOf(QualType Type) {
  const CXXRecordDecl *Class = classOf(Type);
  if (!Class)
    return nullptr;
  if (const TypeEntry *Entry = Lookup.entryOf(*Class))
    return Entry;
  const CXXRecordDecl *Base =
      Class->hasDefinition() && Class->getNumBases() == 1
          ? classOf(Class->bases_begin()->getType())
          : nullptr;
  // A library's task stays one when a project adds to it.
  if (const TypeEntry *Entry = Base ? Lookup.entryOf(*Base) : nullptr;
      Entry && Entry->Role == TypeRole::Task)
    return Entry;
  if (const TypeEntry *Entry = Inferred.entryOf(*Class))
    return Entry;
  // A class that only extends a view is that view.
  if (!Base || !Class->getDefinition()->field_empty())
    return nullptr;
  const TypeEntry *Entry = entryOf(Class->bases_begin()->getType());
  return Entry && Entry->Role == TypeRole::View ? Entry : nullptr;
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
  if (const FunctionEntry *Entry =
          Call.FunctionObject ? nullptr : Inferred.entryOf(*Call.Callee))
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
    return Pointee.isNull()
               ? isThreadGuard(Field->getType())
               : isThreadMutex(Pointee) || isThreadGuard(Pointee) ||
                     (classOf(Pointee) && wrapsThreadLock(*classOf(Pointee)));
  });
}

/// Whether a member of \p Class does nothing but lock a mutex.
bool Classifier::wrapsThreadLock(const CXXRecordDecl &Class) {
  const auto OnlyLocks = [&](const CXXMethodDecl *Method) {
    const auto *Body = dyn_cast_if_present<CompoundStmt>(Method->getBody());
    if (!Body || Body->size() != 1)
      return false;
    const auto *Call = dyn_cast<CallExpr>(Body->body_front());
    const FunctionEntry *Entry = Call && Call->getDirectCallee()
                                     ? Lookup.entryOf(signatureOf(*Call))
                                     : nullptr;
    return Entry && Entry->Role == FunctionRole::Lock;
  };
  const auto [Slot, IsNew] = LockWrappers.try_emplace(&Class);
  if (IsNew)
    Slot->second = Class.hasDefinition() && !Owners.isOpaque(Class) &&
                   llvm::any_of(Class.getDefinition()->methods(), OnlyLocks);
  return Slot->second;
}

/// Keeps what \p Compute says of \p Class, unless more of that is yet to come.
static bool remember(llvm::DenseMap<const Decl *, bool> &Known,
                     const CXXRecordDecl &Class,
                     llvm::function_ref<bool()> Compute) {
  if (const auto Found = Known.find(&Class); Found != Known.end())
    return Found->second;
  const bool Result = Compute();
  if (const CXXRecordDecl *Definition = definitionOf(&Class);
      Definition && !Definition->isBeingDefined())
    Known[&Class] = Result;
  return Result;
}

bool Classifier::isTaskClass(const CXXRecordDecl *Class) {
  return Class && remember(TaskClasses, *Class,
                           [&] { return isAsynchronousType(Class); });
}

bool Classifier::involvesWork(QualType Type, unsigned Depth) {
  if (Type.isNull())
    return false;
  if (const QualType Pointee = Type->getPointeeType(); !Pointee.isNull())
    Type = Pointee;
  const CXXRecordDecl *Class = classOf(Type);
  if (Class && remember(WorkClasses, *Class, [&] {
        return isCoroutineHandle(Class) || hasAwaitMembers(Class) ||
               isTaskClass(Class) || findMember(Class, "initial_suspend");
      }))
    return true;
  const auto Involves = [&](QualType Each) {
    return involvesWork(Each, Depth - 1);
  };
  return Depth != 0 && (Involves(resultOfCalling(Type)) ||
                        llvm::any_of(typeArgumentsOf(Type), Involves));
}

bool Classifier::hasWorkInSignature(const FunctionDecl &Function) {
  return involvesWork(Function.getReturnType()) ||
         llvm::any_of(Function.parameters(), [&](const ParmVarDecl *Each) {
           return involvesWork(Each->getType());
         });
}

bool Classifier::handlesWork(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  const CXXRecordDecl *Class = Method ? Method->getParent() : nullptr;
  // A lambda is a part of the function around it.
  if (const auto *Outer = dyn_cast_if_present<FunctionDecl>(
          Function.getParentFunctionOrMethod());
      Outer && handlesWork(*Outer))
    return true;
  return hasWorkInSignature(Function) ||
         (Class && remember(WorkHandlers, *Class, [&] {
            return involvesWork(
                       Function.getASTContext().getCanonicalTagType(Class)) ||
                   llvm::any_of(Class->methods(),
                                [&](const CXXMethodDecl *Each) {
                                  return hasWorkInSignature(*Each);
                                });
          }));
}

bool Classifier::mayRead(const FunctionDecl &Function) {
  return !Owners.isOpaque(Function) &&
         (!Owners.isInSystemHeader(Function.getLocation()) ||
          handlesWork(Function));
}

bool Classifier::isReadByName(const FunctionDecl &Function) {
  const StringRef Name = Function.getIdentifier() ? Function.getName() : "";
  return Name.starts_with("await_") || Name.contains_insensitive("lock");
}

bool Classifier::isDispensable(const FunctionDecl &Function) {
  // The fields of a member's class, which may hold a lock, can come after it.
  return !isReadByName(Function) && !Function.isTemplated() &&
         !Function.isTemplateInstantiation() &&
         (Owners.isInOpaqueNamespace(Function) ||
          (!isa<CXXMethodDecl>(Function) && !handlesWork(Function)));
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
    // An inferred entry says what the making and the end of its objects do.
    if (const TypeEntry *Owner =
            isa<CXXConstructorDecl, CXXDestructorDecl>(Function)
                ? Inferred.entryOf(*Method->getParent())
                : nullptr;
        Owner && Owner->Role != TypeRole::Hop &&
        Owner->Role != TypeRole::Failure)
      return Visibility::Library;
    if (!mayRead(Written) && !(Method && Definition &&
                               (holdsThreadLock(*Method->getParent()) ||
                                wrapsThreadLock(*Method->getParent()))))
      return Visibility::Library;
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
  const TypeEntry *Entry = entryOf(Type);
  if (!Entry || Entry->Role != TypeRole::Task)
    return std::nullopt;
  TaskTraits Traits = Entry->Task;
  Traits.Entry = Lookup.entryOf(*classOf(Type));
  const SmallVector<QualType> Values = typeArgumentsOf(Type);
  if (Traits.Await == TaskAwait::ValueOnce && !Values.empty() &&
      !Values.front()->isVoidType())
    Traits.Await = TaskAwait::Once;
  return Traits;
}

bool Classifier::isInert(QualType Type) {
  const std::optional<TaskTraits> Traits = taskTraitsOf(Type);
  if (Traits && Traits->Entry)
    return Traits->Start == TaskStart::Lazy;
  if (!Traits || Traits->Start == TaskStart::Eager ||
      Traits->Drop == TaskDrop::Detaches ||
      !(hasAwaitMembers(classOf(Type)) ||
        definitionOf(classOf(Type))->hasUserDeclaredDestructor()))
    return false;
  // A first awaiter that looks at the coroutine's handle may schedule it.
  const FunctionDecl *Start =
      findMethod(promiseOf(classOf(Type)), "initial_suspend");
  const FunctionDecl *Park =
      Start ? findMethod(classOf(Start->getReturnType()), "await_suspend")
            : nullptr;
  return Park && Park->hasBody() && Park->getBody()->children().empty();
}

bool Classifier::ownsThreads(const CXXRecordDecl *Class) {
  return Class && Class->hasDefinition() && remember(ThreadOwners, *Class, [&] {
           return llvm::any_of(
               Class->getDefinition()->fields(), [&](const FieldDecl *Field) {
                 return roleOf(Field->getType()) == TypeRole::Pool ||
                        (roleOf(Field->getType()) == TypeRole::Container &&
                         findWithin(Field->getType(), TypeRole::Thread));
               });
         });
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

std::string Classifier::closerOf(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return "";
  if (const TypeEntry *Entry = Lookup.entryOf(*Class))
    return Entry->Closer;
  // The placeholder ends the search in a class that owns its own kind.
  if (const auto [Slot, IsNew] = Closers.try_emplace(Class); !IsNew)
    return Slot->second;
  std::string Found = inferCloser(*this, *Class->getDefinition());
  return Closers[Class] = std::move(Found);
}

bool Classifier::isThreadMutex(QualType Type) {
  const CXXRecordDecl *Class = classOf(Type);
  if (!Class)
    return false;
  if (const TypeEntry *Entry = Lookup.entryOf(*Class))
    return Entry->Role == TypeRole::Mutex;
  if (const TypeEntry *Entry = Inferred.entryOf(*Class))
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
               (mayRead(*Callee) || !isDispensable(*Callee)) &&
               reachesThreadLock(Callee->getBody(), InLoop, Depth + 1)) {
      return true;
    }
  }
  InLoop |= isa<WhileStmt, DoStmt, ForStmt>(Body);
  return llvm::any_of(Body->children(), [&](const Stmt *Child) {
    return reachesThreadLock(Child, InLoop, Depth);
  });
}

bool Classifier::unlocks(const FunctionDecl *Function, unsigned Depth) {
  if (!Function || Depth > MaxLockDepth ||
      visibilityOf(*Function) != Visibility::Visible)
    return false;
  SmallVector<const Stmt *> Pending = {Function->getBody()};
  while (!Pending.empty()) {
    const Stmt *Next = Pending.pop_back_val();
    if (!Next)
      continue;
    llvm::append_range(Pending, Next->children());
    if (const auto *Call = dyn_cast<CallExpr>(Next);
        Call && Call->getDirectCallee())
      if (const FunctionEntry *Entry = entryOf(signatureOf(*Call));
          Entry ? Entry->Role == FunctionRole::Unlock
                : unlocks(Call->getDirectCallee(), Depth + 1))
        return true;
  }
  return false;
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
