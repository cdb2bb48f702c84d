//===--- LowerClass.cpp - What members leave for one another --------------===//
//
// A service is readied in one member function and called in another, and a
// socket gets its mode in the constructor. No call leads from one to the other.
//
//===----------------------------------------------------------------------===//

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

std::vector<PreparedMember>
Lowering::findPreparedMembers(const CXXRecordDecl &Class) {
  std::vector<PreparedMember> Found;
  for (const CXXMethodDecl *Method : Class.methods()) {
    const FunctionEntry *Own = Roles.lookup().entryOf({Method, &Class});
    if (Own && Own->Role == FunctionRole::Ready && !Method->hasBody())
      for (const FieldDecl *Field : Class.fields())
        Found.push_back({Field, FunctionRole::Ready, Method});

    llvm::SmallPtrSet<const FieldDecl *, 2> Called;
    SmallVector<const Stmt *> Pending = {Method->getBody()};
    while (!Pending.empty()) {
      const Stmt *Next = Pending.pop_back_val();
      if (!Next)
        continue;
      // The other children of an await repeat its operand.
      if (const auto *Await = dyn_cast<CoroutineSuspendExpr>(Next))
        Pending.push_back(Await->getOperand());
      else
        llvm::append_range(Pending, Next->children());
      const auto *Written = dyn_cast<CXXMemberCallExpr>(Next);
      const FieldDecl *Field =
          Written ? fieldBehind(Written->getImplicitObjectArgument()) : nullptr;
      const FunctionRole Role =
          Field ? viewOf(*Written).role() : FunctionRole::None;
      if (Role == FunctionRole::Call)
        Called.insert(Field);
      else if (Role == FunctionRole::Ready || Role == FunctionRole::NonBlocking)
        Found.push_back({Field, Role, Method});
    }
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

} // namespace awaitlint
