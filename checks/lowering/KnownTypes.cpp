//===--- KnownTypes.cpp - Types that an expression leaves open ------------===//

#include "checks/lowering/KnownTypes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Sema/HeuristicResolver.h"

using namespace clang;

namespace awaitlint {

static bool names(const Expr &E, const VarDecl &Variable) {
  const auto *Reference = dyn_cast<DeclRefExpr>(E.IgnoreParenImpCasts());
  return Reference && Reference->getDecl() == &Variable;
}

/// Whether \p Within does more with \p Pointer than read it or move from it.
static bool mayRetarget(const Stmt *Within, const VarDecl &Pointer) {
  if (!Within)
    return false;
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Within);
      Cast && names(*Cast, Pointer))
    return Cast->isGLValue() && !Cast->getType().isConstQualified();
  if (const auto *Call = dyn_cast<CallExpr>(Within);
      Call && Call->isCallToStdMove() && names(*Call->getArg(0), Pointer))
    return false;
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Within))
    return Reference->getDecl() == &Pointer &&
           !Reference->getType().isConstQualified();
  return llvm::any_of(Within->children(), [&](const Stmt *Child) {
    return mayRetarget(Child, Pointer);
  });
}

const Expr *findAllocation(const Expr *Init, Classifier &Roles) {
  Init = Init->IgnoreImplicit()->IgnoreParenImpCasts();
  if (isa<CXXNewExpr>(Init))
    return Init;
  const TypeRole Role = Roles.roleOf(Init->getType());
  if (Role != TypeRole::SharedPointer && Role != TypeRole::UniquePointer)
    return nullptr;
  if (const auto *Conversion = dyn_cast<CXXConstructExpr>(Init))
    return Conversion->getNumArgs() == 1
               ? findAllocation(Conversion->getArg(0), Roles)
               : nullptr;
  const auto *Call = dyn_cast<CallExpr>(Init);
  const FunctionEntry *Entry = Call && Call->getDirectCallee()
                                   ? Roles.entryOf(signatureOf(*Call))
                                   : nullptr;
  return Entry && Entry->Role == FunctionRole::Make ? Call : nullptr;
}

/// The class of the object that \p Init allocates.
static const CXXRecordDecl *classMadeBy(const Expr *Init, Classifier &Roles) {
  const Expr *Made = findAllocation(Init, Roles);
  if (!Made)
    return nullptr;
  if (const auto *New = dyn_cast<CXXNewExpr>(Made))
    return classOf(New->getAllocatedType());
  const SmallVector<QualType> Pointees = typeArgumentsOf(Made->getType());
  return Pointees.empty() ? nullptr : classOf(Pointees.front());
}

const Expr *withoutDereference(const Expr &Object) {
  const Expr *Inner = Object.IgnoreParenImpCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(Inner);
      Unary && Unary->getOpcode() == UO_Deref)
    Inner = Unary->getSubExpr();
  else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Inner);
           Operator && Operator->getNumArgs() == 1)
    Inner = Operator->getArg(0);
  return Inner->IgnoreParenImpCasts();
}

const CXXRecordDecl *findExactClass(const Expr &Object, Classifier &Roles) {
  const auto *Reference = dyn_cast<DeclRefExpr>(withoutDereference(Object));
  const auto *Variable =
      Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
  if (!Variable || !Variable->isLocalVarDecl() || !Variable->getInit() ||
      Variable->isInitCapture())
    return nullptr;
  const CXXRecordDecl *Class = classMadeBy(Variable->getInit(), Roles);
  const Stmt *Scope = cast<Decl>(Variable->getDeclContext())->getBody();
  return Class && Class->hasDefinition() && Scope &&
                 !mayRetarget(Scope, *Variable)
             ? Class
             : nullptr;
}

bool isSurelyTask(const Expr &E, Classifier &Roles, ASTContext &Context) {
  const HeuristicResolver Resolver(Context);
  const auto IsTask = [&](QualType Type) {
    const TagDecl *Class =
        Resolver.resolveTypeToTagDecl(Type.getNonReferenceType());
    return Class && Roles.taskTraitsOf(Context.getCanonicalTagType(Class));
  };
  const auto *Call = dyn_cast<CallExpr>(&E);
  if (!Call)
    return !E.getType().isNull() && IsTask(E.getType());
  const std::vector<const NamedDecl *> Callees =
      Resolver.resolveCalleeOfCallExpr(Call);
  return !Callees.empty() && llvm::all_of(Callees, [&](const NamedDecl *Each) {
    const FunctionDecl *Callee = Each->getUnderlyingDecl()->getAsFunction();
    return Callee && IsTask(Callee->getReturnType());
  });
}

} // namespace awaitlint
