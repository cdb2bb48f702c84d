//===--- Timeouts.cpp - Rewrites that stop work on expiry -----------------===//

#include "checks/fixes/Patch.h"
#include "checks/fixes/Rewrites.h"

using namespace clang;

namespace awaitlint {

static const CXXMethodDecl *findAbort(QualType Handle, Classifier &Roles) {
  const CXXRecordDecl *Class = definitionOf(classOf(Handle));
  if (!Class)
    return nullptr;
  for (const CXXMethodDecl *Each : Class->methods())
    if (const FunctionEntry *Entry = Each->getIdentifier() &&
                                             Each->param_empty() &&
                                             Each->getAccess() == AS_public
                                         ? Roles.entryOf({Each, Class})
                                         : nullptr;
        Entry && Entry->Role == FunctionRole::Abort)
      return Each;
  return nullptr;
}

/// The statement of a block that begins by evaluating \p E, once.
static const Stmt *findStatementLedBy(const WrittenBody &Body, const Expr &E) {
  const Stmt *Part = &Body.outermost(E);
  for (const Stmt *Above = Body.parentOf(*Part); !isa<CompoundStmt>(Above);
       Above = Body.parentOf(*(Part = Above))) {
    const auto *If = dyn_cast<IfStmt>(Above);
    const auto *Declared = dyn_cast<DeclStmt>(Above);
    const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Above);
    const bool Leads =
        If ? !If->getInit() && (If->getCond() == Part ||
                                If->getConditionVariableDeclStmt() == Part)
        : Declared ? Declared->isSingleDecl()
                   : isa<CoreturnStmt, UnaryOperator, ParenExpr>(Above) ||
                         (Operator && Operator->getOperator() == OO_Equal) ||
                         (isa<Expr>(Above) &&
                          Above->getBeginLoc() == Part->getBeginLoc());
    if (!Leads)
      return nullptr;
  }
  return Part;
}

/// \p E without a call that only makes it an rvalue.
static const Expr &withoutMove(const Expr &E) {
  const Expr &Written = *E.IgnoreUnlessSpelledInSource();
  const auto *Call = dyn_cast<CallExpr>(&Written);
  return Call && Call->isCallToStdMove() ? *Call->getArg(0) : Written;
}

static void abortOnExpiry(const WrittenBody &Body, const CoawaitExpr &Awaited,
                          const CallExpr &Timeout, const Expr &Work,
                          std::vector<Rewrite> &Found) {
  const CXXMethodDecl *Abort = findAbort(Work.getType(), Body.Roles);
  const Stmt *Statement = findStatementLedBy(Body, Awaited);
  const VarDecl *Lent = localNamedBy(withoutMove(Work));
  const Stmt *Loop = Body.loopAround(Awaited);
  // A handle from before a loop is there to be waited for again.
  if (!Abort || !Statement ||
      (Lent ? Loop && !Body.contains(*Loop, Lent->getLocation())
            : !withoutMove(Work).isPRValue()))
    return;

  Patch Edits(Body, RewriteKind::AbortOnExpiry);
  const std::string Handle =
      Lent ? Lent->getNameAsString() : Edits.freshName("handle");
  const std::string Stop = Handle + "." + Abort->getNameAsString() + "();";
  if (!Lent)
    Edits.addBefore(*Statement,
                    "auto " + Handle + " = " + Edits.text(Work) + ";");

  const auto *Declared = dyn_cast<DeclStmt>(Body.userOf(Awaited));
  if (Declared == Statement &&
      !isa<DecompositionDecl>(Declared->getSingleDecl())) {
    Edits.replace(Work.getSourceRange(), Handle);
    Edits.addAfter(*Statement,
                   "if (!" +
                       cast<VarDecl>(Declared->getSingleDecl())->getName() +
                       ") " + Stop);
  } else if (Body.isStatement(Awaited)) {
    Edits.prepend(Awaited.getSourceRange(), "if (!");
    Edits.replace(Work.getSourceRange(), Handle);
    Edits.append(Awaited.getSourceRange(), ") " + StringRef(Stop).drop_back());
  } else {
    const std::string Outcome = Edits.freshName("outcome");
    const size_t Size = Edits.text(Work).size();
    const StringRef Before =
        Edits.text({Awaited.getBeginLoc(), Work.getEndLoc()}).drop_back(Size);
    const StringRef After =
        Edits.text({Work.getBeginLoc(), Awaited.getEndLoc()}).substr(Size);
    Edits.addBefore(*Statement,
                    "auto " + Outcome + " = " + Before + Handle + After + ";");
    Edits.addBefore(*Statement, "if (!" + Outcome + ") " + Stop);
    const Expr &Whole = Body.outermost(Awaited);
    const bool IsRead = Whole.getType()->isBooleanType() ||
                        isa<CoreturnStmt>(Body.userOf(Awaited));
    Edits.replace(Awaited.getSourceRange(),
                  IsRead ? Outcome : "std::move(" + Outcome + ")");
  }
  Edits.offer({locationOf(Timeout), Awaited.getKeywordLoc()},
              "lend the handle, and abort the work on expiry", Found);
}

void addTimeoutAborts(const WrittenBody &Body, std::vector<Rewrite> &Found) {
  for (const CoawaitExpr &Awaited : Body.all<CoawaitExpr>()) {
    const auto *Call =
        dyn_cast<CallExpr>(Awaited.getOperand()->IgnoreUnlessSpelledInSource());
    const FunctionEntry *Entry = Call && Call->getDirectCallee()
                                     ? Body.Roles.entryOf(signatureOf(*Call))
                                     : nullptr;
    if (!Entry || Entry->Role != FunctionRole::Timeout ||
        Entry->Lent != LoserFate::Kept ||
        Entry->Outcome != OutcomeForm::Optional ||
        Entry->Work.From != ArgumentRef::Position)
      continue;
    const SmallVector<const Expr *> Arguments = writtenArguments(*Call);
    if (Entry->Work.Index < Arguments.size())
      abortOnExpiry(Body, Awaited, *Call, *Arguments[Entry->Work.Index], Found);
  }
}

} // namespace awaitlint
