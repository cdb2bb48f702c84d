//===--- Roots.cpp - The functions that the analysis starts from ----------===//

#include "checks/project/Roots.h"
#include "checks/project/Mentions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace awaitlint {

namespace {

/// What one pass over a function shows.
struct Outline {
  bool StartsWork = false;
  bool CallsHidden = false;
  bool AwaitsDependent = false;
  SmallVector<const FunctionDecl *, 2> Callers;
};

class Outliner : public DynamicRecursiveASTVisitor {
public:
  explicit Outliner(Classifier &Roles)
      : Mentions(Roles), Roles(Roles), Owners(Roles.owners()) {
    ShouldVisitTemplateInstantiations = true;
    ShouldVisitImplicitCode = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  bool TraverseDecl(Decl *D) override;
  bool TraverseCoroutineBodyStmt(CoroutineBodyStmt *Coroutine) override {
    return TraverseStmt(Coroutine->getBody());
  }
  bool TraverseCoawaitExpr(CoawaitExpr *Await) override {
    Functions[Current].AwaitsDependent |=
        Await->getOperand()->isTypeDependent();
    return TraverseStmt(Await->getOperand());
  }
  bool VisitStmt(Stmt *Statement) override;
  /// Gives \p Trait to all that call a function that has it.
  void spread(bool Outline::*Trait);

  llvm::MapVector<const FunctionDecl *, Outline> Functions;
  std::vector<SourceLocation> OpaqueFunctions;
  MentionCollector Mentions;

private:
  bool isUsers(const FunctionDecl &Function) const;
  void noteCall(const CallExpr &Call);

  Classifier &Roles;
  Ownership &Owners;
  const FunctionDecl *Current = nullptr;
};

} // namespace

bool Outliner::isUsers(const FunctionDecl &Function) const {
  return !Owners.isInSystemHeader(Function.getLocation()) &&
         !Owners.isOpaque(Function);
}

bool Outliner::TraverseDecl(Decl *D) {
  if (!D || (!isa<TranslationUnitDecl>(D) &&
             Owners.isInSystemHeader(D->getLocation())))
    return true;
  if (isa<CXXRecordDecl, FunctionDecl, VarDecl>(D))
    Roles.lookup().checkAnnotation(*cast<NamedDecl>(D));
  const auto *Function = dyn_cast<FunctionDecl>(D);
  if (!Function)
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  if (Owners.isOpaqueSoFar(*Function)) {
    OpaqueFunctions.push_back(Function->getLocation());
    return true;
  }
  if (!Function->doesThisDeclarationHaveABody() || !Function->getBody() ||
      Function->isInvalidDecl())
    return true;
  if (!isUsers(*Function)) {
    if (isa<CoroutineBodyStmt>(Function->getBody()))
      OpaqueFunctions.push_back(Function->getLocation());
    return true;
  }
  // A lambda may run wherever it is made.
  Outline &Added = Functions[Function];
  if (Current)
    Added.Callers.push_back(Current);
  const llvm::SaveAndRestore Scope(Current, Function);
  return DynamicRecursiveASTVisitor::TraverseDecl(D);
}

bool Outliner::VisitStmt(Stmt *Statement) {
  if (!Current)
    return true;
  if (!Owners.isInDependency(Current->getLocation()))
    Mentions.note(*Current, *Statement);

  if (const auto *Await = dyn_cast<DependentCoawaitExpr>(Statement))
    Functions[Current].AwaitsDependent |=
        Await->getOperand()->isTypeDependent();
  const auto *Call = dyn_cast<CallExpr>(Statement);
  const auto *Construct = dyn_cast<CXXConstructExpr>(Statement);
  const FunctionDecl *Callee = Call        ? Call->getDirectCallee()
                               : Construct ? Construct->getConstructor()
                                           : nullptr;
  if (Call && Callee)
    noteCall(*Call);
  const FunctionDecl *Definition = nullptr;
  if (Callee && Callee->hasBody(Definition) && isUsers(*Definition))
    Functions[Definition].Callers.push_back(Current);
  else if (Callee && !Callee->isDefined() && isUsers(*Callee))
    Functions[Current].CallsHidden = true;
  return true;
}

void Outliner::noteCall(const CallExpr &Call) {
  const FunctionEntry *Entry = Roles.entryOf(signatureOf(Call));
  const auto IsBuffer = [&](const Expr *Each) {
    const TypeRole Role = Roles.roleOf(Each->getType());
    return Role == TypeRole::View || Role == TypeRole::Tuple;
  };
  // An operation with a callback borrows its buffers.
  Functions[Current].StartsWork |=
      Entry && Entry->Role == FunctionRole::Operation && !Entry->Synchronous &&
      llvm::any_of(Call.arguments(), IsBuffer);
  Functions[Current].StartsWork |=
      (Entry && startsWork(Entry->Role)) || Roles.isAwaitable(Call.getType());
}

void Outliner::spread(bool Outline::*Trait) {
  SmallVector<const FunctionDecl *> Pending;
  for (const auto &[Function, Shape] : Functions)
    if (Shape.*Trait)
      Pending.push_back(Function);
  while (!Pending.empty())
    for (const FunctionDecl *Caller : Functions[Pending.pop_back_val()].Callers)
      if (!std::exchange(Functions[Caller].*Trait, true))
        Pending.push_back(Caller);
}

UserFunctions findUserFunctions(ASTContext &Context, Classifier &Roles) {
  Outliner Visitor(Roles);
  Visitor.TraverseAST(Context);
  Visitor.spread(&Outline::StartsWork);
  Visitor.spread(&Outline::CallsHidden);

  UserFunctions Found;
  Found.OpaqueFunctions = std::move(Visitor.OpaqueFunctions);
  // Every instance has the body's location from its template.
  llvm::DenseSet<SourceLocation> Concrete;
  for (const FunctionDecl *Function : llvm::make_first_range(Visitor.Functions))
    if (Function->getBody() && !Function->isDependentContext())
      Concrete.insert(Function->getBody()->getBeginLoc());
  for (const auto &[Function, Shape] : Visitor.Functions) {
    if (Roles.owners().isInDependency(Function->getLocation()))
      continue;
    const bool IsCoroutine =
        isa_and_present<CoroutineBodyStmt>(Function->getBody());
    if (Shape.AwaitsDependent) {
      const SourceLocation Body = Function->getBody()->getBeginLoc();
      (Concrete.contains(Body) ? Found.Instantiated : Found.Uninstantiated)
          .push_back(Body);
    }
    if (Shape.StartsWork || IsCoroutine)
      Visitor.Mentions.noteWork(*Function);
    if (Shape.StartsWork || IsCoroutine ||
        (Function->getBody() && Function->getIdentifier() &&
         Function->getName() == "await_suspend"))
      Found.Roots.push_back(Function);
    else if (Shape.CallsHidden)
      Found.LinkedRoots.push_back(Function);
    if (Function->getBody() && Function->isExternallyVisible() &&
        !Function->isInlined() && !Function->isTemplated() &&
        !Function->isMain() &&
        Function->getTemplateSpecializationKind() != TSK_ImplicitInstantiation)
      Found.Exports.push_back(Function);
  }
  Found.Mentions = Visitor.Mentions.finish([&](const FunctionDecl *Callee) {
    const auto *Known = Visitor.Functions.find(Callee);
    return Known == Visitor.Functions.end() ? ArrayRef<const FunctionDecl *>()
                                            : Known->second.Callers;
  });
  return Found;
}

} // namespace awaitlint
