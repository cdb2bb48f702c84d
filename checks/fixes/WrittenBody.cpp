//===--- WrittenBody.cpp - A function as its source spells it -------------===//

#include "checks/fixes/WrittenBody.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace awaitlint {

static SmallVector<const Stmt *> writtenChildren(const Stmt &Whole) {
  SmallVector<const Stmt *> Parts;
  if (const auto *Awaited = dyn_cast<CoroutineSuspendExpr>(&Whole))
    Parts = {Awaited->getOperand()};
  else if (const auto *Return = dyn_cast<CoreturnStmt>(&Whole))
    Parts = {Return->getOperand()};
  else if (const auto *Coroutine = dyn_cast<CoroutineBodyStmt>(&Whole))
    Parts = {Coroutine->getBody()};
  else if (const auto *For = dyn_cast<CXXForRangeStmt>(&Whole))
    Parts = {For->getInit(), For->getRangeInit(), For->getBody()};
  else
    llvm::append_range(Parts, Whole.children());
  llvm::erase(Parts, nullptr);
  return Parts;
}

void walkWritten(const Stmt *Root,
                 llvm::function_ref<bool(const Stmt &)> Visit) {
  SmallVector<const Stmt *> Pending = {Root};
  while (!Pending.empty())
    if (const Stmt *Next = Pending.pop_back_val(); Next && Visit(*Next))
      llvm::append_range(Pending, llvm::reverse(writtenChildren(*Next)));
}

SmallVector<const Expr *> writtenArguments(const CallExpr &Call) {
  SmallVector<const Expr *> Written;
  for (const Expr *Each : llvm::drop_begin(
           Call.arguments(), isa<CXXOperatorCallExpr>(Call) ? 1 : 0))
    if (!Each->isDefaultArgument())
      Written.push_back(Each);
  return Written;
}

const VarDecl *localNamedBy(const Expr &E) {
  const auto *Named = dyn_cast<DeclRefExpr>(E.IgnoreUnlessSpelledInSource());
  const auto *Variable = Named ? dyn_cast<VarDecl>(Named->getDecl()) : nullptr;
  return Variable && Variable->hasLocalStorage() &&
                 !Named->refersToEnclosingVariableOrCapture()
             ? Variable
             : nullptr;
}

static const Stmt &writtenRoot(const Stmt &Body) {
  const auto *Coroutine = dyn_cast<CoroutineBodyStmt>(&Body);
  return Coroutine ? *Coroutine->getBody() : Body;
}

WrittenBody::WrittenBody(const FunctionDecl &Decl, Classifier &Roles)
    : Decl(Decl), Roles(Roles), Context(Decl.getASTContext()),
      IsCoroutine(isa<CoroutineBodyStmt>(Decl.getBody())),
      Root(writtenRoot(*Decl.getBody())) {
  index(Root, /*IsInLambda=*/false);
}

void WrittenBody::index(const Stmt &Part, bool IsInLambda) {
  walkWritten(&Part, [&](const Stmt &Each) {
    if (!IsInLambda)
      Nodes.push_back(&Each);
    if (const auto *Named = dyn_cast<DeclRefExpr>(&Each))
      Uses[Named->getDecl()].push_back(Named);
    const bool IsLambda = isa<LambdaExpr>(Each);
    for (const Stmt *Child : writtenChildren(Each)) {
      Parents[Child] = &Each;
      if (IsLambda)
        index(*Child, /*IsInLambda=*/true);
    }
    return !IsLambda;
  });
}

const Expr &WrittenBody::outermost(const Expr &E) const {
  const auto *Above = dyn_cast_if_present<Expr>(parentOf(E));
  return Above && (isa<ParenExpr>(Above) ||
                   Above->getSourceRange() == E.getSourceRange())
             ? outermost(*Above)
             : E;
}

bool WrittenBody::isStatement(const Expr &E) const {
  const Expr *Whole = &outermost(E);
  const Stmt *Above = parentOf(*Whole);
  if (const auto *If = dyn_cast<IfStmt>(Above))
    return If->getThen() == Whole || If->getElse() == Whole;
  if (const auto *For = dyn_cast<ForStmt>(Above))
    return For->getBody() == Whole;
  if (const auto *For = dyn_cast<CXXForRangeStmt>(Above))
    return For->getBody() == Whole;
  if (const auto *While = dyn_cast<WhileStmt>(Above))
    return While->getBody() == Whole;
  return isa<CompoundStmt, SwitchCase, LabelStmt>(Above);
}

bool WrittenBody::mayAwaitAt(const Stmt &Part) const {
  const auto *Declared = cast_if_present<DeclStmt>(around<DeclStmt>(Part));
  const auto *Variable =
      Declared ? dyn_cast<VarDecl>(*Declared->decl_begin()) : nullptr;
  return IsCoroutine && !around<CXXCatchStmt>(Part) &&
         !(Variable && Variable->isStaticLocal());
}

std::vector<SourceLocation> WrittenBody::callsAround(const Expr &E) const {
  std::vector<SourceLocation> Found = {locationOf(E)};
  for (const Stmt *Next = parentOf(E); isa_and_present<Expr>(Next);
       Next = parentOf(*Next))
    if (isa<CallExpr>(Next))
      Found.push_back(locationOf(*cast<Expr>(Next)));
  return Found;
}

ArrayRef<const DeclRefExpr *>
WrittenBody::usesOf(const ValueDecl &Variable) const {
  const auto Found = Uses.find(&Variable);
  if (Found == Uses.end())
    return {};
  return Found->second;
}

bool WrittenBody::onlyReads(const DeclRefExpr &Use) const {
  for (const Expr *Part = &Use; Part->isGLValue();) {
    const Stmt *Above = parentOf(*Part);
    // What a lambda does with a capture shows in its own uses.
    if (Part->getType().isConstQualified() || isa<LambdaExpr>(Above))
      return true;
    const auto *Member = dyn_cast<MemberExpr>(Above);
    if (!isa<ParenExpr, ImplicitCastExpr>(Above) &&
        !(Member && isa<FieldDecl>(Member->getMemberDecl())))
      return false;
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Above);
        Cast && Cast->getCastKind() == CK_ArrayToPointerDecay)
      return false;
    Part = cast<Expr>(Above);
  }
  return true;
}

bool WrittenBody::isLastUse(const VarDecl &Variable, const Expr &Use) const {
  const Stmt *Loop = loopAround(Use);
  const auto IsEarlier = [&](const DeclRefExpr *Other) {
    return contains(Use, Other->getLocation()) ||
           (isBefore(Other->getLocation(), Use.getBeginLoc()) &&
            around<CallExpr>(*Other) != around<CallExpr>(Use));
  };
  return !Variable.getType()->isReferenceType() &&
         !Variable.getType().isConstQualified() &&
         (!Loop || contains(*Loop, Variable.getLocation())) &&
         llvm::all_of(usesOf(Variable), IsEarlier);
}

bool WrittenBody::isBefore(SourceLocation Left, SourceLocation Right) const {
  return Left.isValid() && Right.isValid() &&
         Context.getSourceManager().isBeforeInTranslationUnit(Left, Right);
}

} // namespace awaitlint
