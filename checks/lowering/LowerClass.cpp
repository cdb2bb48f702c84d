//===--- LowerClass.cpp - What members leave for one another --------------===//
//
// A service is readied in one member function and called in another, and a
// socket gets its mode, or a semaphore its permits, in the constructor. No call
// leads from one to the other.
//
//===----------------------------------------------------------------------===//

#include "checks/lowering/KnownTypes.h"
#include "checks/lowering/Lowering.h"

using namespace clang;

namespace awaitlint {

/// The field of `this` that \p Object is, or that points to it.
static const FieldDecl *fieldBehind(const Expr *Object) {
  while (Object) {
    Object = Object->IgnoreParenImpCasts();
    if (const auto *Member = dyn_cast<MemberExpr>(Object);
        Member && isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()))
      return dyn_cast<FieldDecl>(Member->getMemberDecl());
    if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Object))
      Object = Operator->getNumArgs() == 1 ? Operator->getArg(0) : nullptr;
    else if (const auto *Unary = dyn_cast<UnaryOperator>(Object))
      Object = Unary->getSubExpr();
    else
      return nullptr;
  }
  return nullptr;
}

/// Calls \p Visit with each call in \p Method of a member of one of its fields.
static void forEachCallOnField(
    const CXXMethodDecl &Method,
    llvm::function_ref<void(const CXXMemberCallExpr &, const FieldDecl *)>
        Visit) {
  SmallVector<const Stmt *> Pending = {Method.getBody()};
  while (!Pending.empty()) {
    const Stmt *Next = Pending.pop_back_val();
    if (!Next)
      continue;
    // The other children of an await repeat its operand.
    if (const auto *Await = dyn_cast<CoroutineSuspendExpr>(Next))
      Pending.push_back(Await->getOperand());
    else
      llvm::append_range(Pending, Next->children());
    if (const auto *Written = dyn_cast<CXXMemberCallExpr>(Next))
      if (const FieldDecl *Field =
              fieldBehind(Written->getImplicitObjectArgument()))
        Visit(*Written, Field);
  }
}

std::vector<PreparedMember>
Lowering::findPreparedMembers(const CXXRecordDecl &Class) {
  std::vector<PreparedMember> Found;
  for (const CXXMethodDecl *Method : Class.methods()) {
    const FunctionEntry *Own = Roles.lookup().entryOf({Method, &Class});
    if (Own && Own->Role == FunctionRole::Ready && !Method->hasBody())
      for (const FieldDecl *Field : Class.fields())
        Found.push_back({Field, FunctionRole::Ready, Method});

    llvm::SmallPtrSet<const FieldDecl *, 2> Called;
    forEachCallOnField(*Method, [&](const CXXMemberCallExpr &Written,
                                    const FieldDecl *Field) {
      const FunctionRole Role = viewOf(Written).role();
      if (Role == FunctionRole::Call)
        Called.insert(Field);
      else if (Role == FunctionRole::Ready || Role == FunctionRole::NonBlocking)
        Found.push_back({Field, Role, Method});
    });
    llvm::erase_if(Found, [&](const PreparedMember &Each) {
      return Each.By == Method && Called.contains(Each.Field);
    });
  }
  return Found;
}

void Lowering::presumeMembers() {
  const auto *Method =
      dyn_cast_if_present<CXXMethodDecl>(Decl.getNonClosureContext());
  if (!Method)
    return;
  const auto [Slot, IsNew] =
      Functions.PreparedMembers.try_emplace(Method->getParent());
  if (IsNew)
    Slot->second = findPreparedMembers(*Method->getParent());
  for (const auto &[Field, How, By] : Slot->second) {
    if (declaresSameEntity(By, Method))
      continue;
    const Place At = fieldOf(Self, *Field);
    (How == FunctionRole::Ready ? Graph.Readied : Graph.NonBlocking)
        .push_back(
            pointeeOf({Field->getType()->isReferenceType() ? At.deref() : At,
                       Field->getType()}));
  }
}

void Lowering::describeMembership() {
  const clang::Decl *Home = Decl.getNonClosureContext();
  Graph.Home = (Home ? Home : &Decl)->getLocation();
  const auto *Method = dyn_cast_if_present<CXXMethodDecl>(Home);
  if (!Method || Method->isStatic())
    return;
  Graph.Class = Functions.numberOf(*Method->getParent());
  if (Graph.IsLambda)
    return;
  Graph.Access = isa<CXXConstructorDecl, CXXDestructorDecl>(Method)
                     ? MemberAccess::Special
                 : Method->getAccess() == AS_public ? MemberAccess::Public
                                                    : MemberAccess::Private;
}

void Lowering::open(const VarDecl &Variable, Place At) {
  std::string Closer = Roles.closerOf(Variable.getType());
  if (Closer.empty())
    return;
  Build.emit(Variable.getLocation(),
             event::Open{At, static_cast<unsigned>(Graph.Closables.size())});
  Graph.Closables.push_back(
      {std::move(Closer), Roles.roleOf(Variable.getType()) == TypeRole::Group});
}

bool Lowering::hasOnePermit(const Expr *Semaphore) {
  const auto *Named =
      withoutDereference(*Semaphore)->getReferencedDeclOfCallee();
  SmallVector<const Expr *> Initialisers;
  if (const auto *Variable = dyn_cast_if_present<VarDecl>(Named);
      Variable && !isa<ParmVarDecl>(Variable))
    Initialisers.push_back(Variable->getAnyInitializer());
  if (const auto *Field = dyn_cast_if_present<FieldDecl>(Named)) {
    for (const CXXConstructorDecl *Each :
         cast<CXXRecordDecl>(Field->getParent())->ctors())
      if (const auto *Defined =
              cast_if_present<CXXConstructorDecl>(Each->getDefinition());
          Defined && !Defined->isCopyOrMoveConstructor())
        for (const CXXCtorInitializer *Init : Defined->inits())
          if (Init->getAnyMember() == Field)
            Initialisers.push_back(Init->getInit());
    if (Initialisers.empty())
      Initialisers.push_back(Field->getInClassInitializer());
  }
  const auto FirstArgumentOf = [&](const Expr *Init) -> const Expr * {
    const Expr *Made = findAllocation(peel(Init), Roles);
    if (const auto *Call = dyn_cast_if_present<CallExpr>(Made))
      return Call->getNumArgs() != 0 ? Call->getArg(0)->IgnoreImplicit()
                                     : nullptr;
    const CXXConstructExpr *Construct =
        Made ? cast<CXXNewExpr>(Made)->getConstructExpr()
             : dyn_cast<CXXConstructExpr>(peel(peel(Init)->IgnoreCasts()));
    return Construct && Construct->getNumArgs() != 0 ? Construct->getArg(0)
                                                     : nullptr;
  };
  return !Initialisers.empty() &&
         llvm::all_of(Initialisers, [&](const Expr *Each) {
           const Expr *Count = Each ? FirstArgumentOf(Each) : nullptr;
           return Count && constantOf(Count) == 1;
         });
}

} // namespace awaitlint
