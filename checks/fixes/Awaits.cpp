//===--- Awaits.cpp - Rewrites that add or change an await ----------------===//

#include "checks/fixes/Rewrites.h"
#include "checks/fixes/Snippets.h"

using namespace clang;

namespace awaitlint {

static const DeclContext *libraryOf(const CXXRecordDecl *Class) {
  const DeclContext *Outermost = nullptr;
  for (const DeclContext *Scope = Class; Scope; Scope = Scope->getParent())
    if (Scope->isNamespace())
      Outermost = Scope->getPrimaryContext();
  return Outermost;
}

/// A promise that transforms its operands takes those of its own library.
static bool mayAwait(const WrittenBody &Body, QualType Operand) {
  const auto *Promise = cast<CoroutineBodyStmt>(Body.Decl.getBody())
                            ->getPromiseDecl()
                            ->getType()
                            ->getAsCXXRecordDecl();
  return Body.Roles.isAwaitable(Operand) &&
         (!findMember(Promise, "await_transform") ||
          libraryOf(classOf(Operand)) ==
              libraryOf(classOf(Body.Decl.getReturnType())));
}

/// The variable that \p Call initialises, if nothing names it afterwards.
static const VarDecl *findIdleVariable(const WrittenBody &Body,
                                       const CallExpr &Call) {
  const auto *Declared = dyn_cast<DeclStmt>(Body.userOf(Call));
  const auto *Variable = Declared && Declared->isSingleDecl()
                             ? dyn_cast<VarDecl>(Declared->getSingleDecl())
                             : nullptr;
  return Variable && Variable->getInitStyle() == VarDecl::CInit &&
                 isa<CompoundStmt>(Body.parentOf(*Declared)) &&
                 Body.usesOf(*Variable).empty()
             ? Variable
             : nullptr;
}

static void awaitResult(const WrittenBody &Body, const CallExpr &Call,
                        const FunctionEntry *Entry,
                        std::vector<Rewrite> &Found) {
  const Expr *Whole = &Call;
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(Body.userOf(Call));
      Cast && Cast->getType()->isVoidType())
    Whole = Cast;
  const VarDecl *Variable = findIdleVariable(Body, Call);
  if ((!Variable && !Body.isStatement(*Whole)) ||
      !mayAwait(Body, Call.getType()))
    return;
  const bool GivesGuard =
      (Entry && Entry->Locks) ||
      Body.Roles.findWithin(Call.getType(), TypeRole::Guard) ||
      Body.Roles.findWithin(Call.getType(), TypeRole::Permit);
  if (GivesGuard && !Variable && !isa<CompoundStmt>(Body.userOf(*Whole)))
    return;

  Patch Edits(Body, RewriteKind::AwaitResult);
  if (!Variable || !GivesGuard ||
      !Variable->getType()->getContainedAutoType()) {
    const std::string Name =
        Variable ? Variable->getNameAsString() : Edits.freshName("guard");
    Edits.replaceAround(
        Variable ? SourceRange(Variable->getBeginLoc(), Call.getEndLoc())
                 : Whole->getSourceRange(),
        Call.getSourceRange(), GivesGuard ? "auto " + Name + " = " : "", "");
  }
  Edits.await(Call);
  Edits.offer({locationOf(Call)},
              GivesGuard ? "await the request, and keep its guard"
                         : "await it here",
              Found);
}

static void replaceCall(const WrittenBody &Body, const CallExpr &Call,
                        FixKind Kind, std::vector<Rewrite> &Found) {
  const bool IsTwin = Kind == FixKind::Twin;
  Patch Edits(Body,
              IsTwin ? RewriteKind::AwaitTwin : RewriteKind::BindExecutor);
  const std::optional<std::string> Code =
      findSnippet(describeCall(Kind, Call, Body, Edits), Body);
  if (!Code)
    return;
  const Stmt *User = Body.userOf(Call);
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(User);
  const bool IsBeforePostfix = IsTwin &&
                               User->getBeginLoc() == Call.getBeginLoc() &&
                               (isa<MemberExpr, ArraySubscriptExpr>(User) ||
                                (Operator && !Operator->isInfixBinaryOp()));
  Edits.replace(Call.getSourceRange(),
                IsBeforePostfix ? "(" + *Code + ")" : *Code);
  Edits.offer({locationOf(Call)},
              IsTwin ? "await the asynchronous form of the call"
                     : "bind the completion to that executor",
              Found);
}

/// The `try` that ends the function, if \p Return ends its only handler and can
/// stand after it. A handler can't await.
static const CXXTryStmt *findTryToLeave(const WrittenBody &Body,
                                        const ReturnStmt &Return) {
  const auto LastOf = [](const Stmt *Block) {
    const auto *Compound = dyn_cast<CompoundStmt>(Block);
    return Compound ? Compound->body_back() : nullptr;
  };
  const auto *Try = dyn_cast_if_present<CXXTryStmt>(LastOf(&Body.Root));
  if (!Try || Try->getNumHandlers() != 1 ||
      LastOf(Try->getHandler(0)->getHandlerBlock()) != &Return ||
      !isa_and_present<ReturnStmt>(LastOf(Try->getTryBlock())))
    return nullptr;
  bool NeedsHandler = false;
  walkWritten(&Return, [&](const Stmt &Each) {
    if (const auto *Named = dyn_cast<DeclRefExpr>(&Each))
      NeedsHandler |=
          Body.contains(*Try, Named->getDecl()->getLocation()) ||
          (Named->getDecl()->isInStdNamespace() &&
           Named->getNameInfo().getAsString() == "current_exception");
    return true;
  });
  return NeedsHandler ? nullptr : Try;
}

static void awaitReturns(const WrittenBody &Body, std::vector<Rewrite> &Found) {
  const FunctionDecl &Decl = Body.Decl;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Decl);
  // As a coroutine, a lambda would need its closure for longer.
  if (Body.all<CXXTryStmt>().empty() || Decl.isVariadic() ||
      Decl.getDeclaredReturnType()->getContainedAutoType() ||
      !Body.Roles.isTaskClass(classOf(Decl.getReturnType())) ||
      (Method && Method->getParent()->isLambda() &&
       Method->getParent()->capture_size() != 0))
    return;
  Patch Edits(Body, RewriteKind::AwaitReturn);
  Edits.requireNoDirective(Body.Root.getSourceRange());
  std::vector<SourceLocation> Anchors;
  for (const ReturnStmt &Return : Body.all<ReturnStmt>()) {
    const Expr *Task = Return.getRetValue();
    if (!Task || Return.getReturnLoc().isMacroID() ||
        classOf(Task->IgnoreUnlessSpelledInSource()->getType()) !=
            classOf(Decl.getReturnType()))
      return;
    if (!Body.around<CXXCatchStmt>(Return)) {
      Edits.replace(Return.getReturnLoc(), "co_return");
      Edits.await(*Task);
      Anchors.push_back(locationOf(*Task->IgnoreUnlessSpelledInSource()));
    } else if (const CXXTryStmt *Try = findTryToLeave(Body, Return)) {
      Edits.remove(Return);
      Edits.addAfter(*Try, "co_return co_await " + Edits.operand(*Task) + ";");
    } else {
      return;
    }
  }
  Edits.offer(Anchors, "make the function a coroutine, and await the task",
              Found);
}

void addAwaits(const WrittenBody &Body, std::vector<Rewrite> &Found) {
  if (!Body.IsCoroutine)
    return awaitReturns(Body, Found);
  for (const CallExpr &Call : Body.all<CallExpr>()) {
    if (!Call.getDirectCallee() || !Body.mayAwaitAt(Call))
      continue;
    const FunctionEntry *Entry = Body.Roles.entryOf(signatureOf(Call));
    if (Entry && Entry->Blocks)
      replaceCall(Body, Call, FixKind::Twin, Found);
    else if (Entry && Entry->Bypasses)
      replaceCall(Body, Call, FixKind::Hop, Found);
    if (Call.isPRValue() && Call.getType()->isRecordType())
      awaitResult(Body, Call, Entry, Found);
  }
}

} // namespace awaitlint
