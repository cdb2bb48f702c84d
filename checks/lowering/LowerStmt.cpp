//===--- LowerStmt.cpp - Declarations, branches and exceptions ------------===//
//
// Locals are numbered as they come, so one EndScope at the target of a jump
// destroys all that the jump leaves behind, wherever it came from.
//
//===----------------------------------------------------------------------===//

#include "checks/lowering/Lowering.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace awaitlint {

void Lowering::lower(const Stmt *Statement) {
  if (!Statement)
    return;
  // These leave their variables alive for the statements that follow.
  if (const auto *Declarations = dyn_cast<DeclStmt>(Statement)) {
    for (const auto *Each : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each))
        lowerDeclaration(*Variable);
    return;
  }
  if (const auto *Labelled = dyn_cast<LabelStmt>(Statement))
    return lowerLabel(*Labelled);
  if (const auto *Attributed = dyn_cast<AttributedStmt>(Statement))
    return lower(Attributed->getSubStmt());
  if (const auto *Case = dyn_cast<SwitchCase>(Statement)) {
    if (const auto Found = Cases.find(Case); Found != Cases.end())
      Build.start(Found->second);
    return lower(Case->getSubStmt());
  }

  const unsigned First = Build.nextLocal();
  const llvm::SaveAndRestore Scope(LiveLocals);
  if (const auto *E = dyn_cast<Expr>(Statement)) {
    Discarded = peel(E);
    evaluate(E);
  } else if (const auto *If = dyn_cast<IfStmt>(Statement)) {
    lowerIf(*If);
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(Statement)) {
    lowerSwitch(*Switch);
  } else if (const auto *While = dyn_cast<WhileStmt>(Statement)) {
    lowerWhile(*While, While->getConditionVariableDeclStmt(), While->getCond(),
               While->getBody(), nullptr);
  } else if (const auto *For = dyn_cast<ForStmt>(Statement)) {
    lower(For->getInit());
    lowerWhile(*For, For->getConditionVariableDeclStmt(), For->getCond(),
               For->getBody(), For->getInc());
  } else if (const auto *Do = dyn_cast<DoStmt>(Statement)) {
    lowerDo(*Do);
  } else if (const auto *RangeFor = dyn_cast<CXXForRangeStmt>(Statement)) {
    lowerRangeFor(*RangeFor);
  } else if (const auto *Try = dyn_cast<CXXTryStmt>(Statement)) {
    lowerTry(*Try);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(Statement)) {
    lowerReturn(Return->getRetValue(), Decl.getReturnType(),
                Return->getReturnLoc());
  } else if (const auto *Coreturn = dyn_cast<CoreturnStmt>(Statement)) {
    lowerCoreturn(*Coreturn);
  } else if (const auto *Goto = dyn_cast<GotoStmt>(Statement)) {
    lowerGoto(*Goto);
  } else if (isa<BreakStmt>(Statement) && Break) {
    leaveLoops(Break->FirstLoop);
    Build.jump(Break->Block);
  } else if (isa<ContinueStmt>(Statement) && Continue) {
    Build.emit(Statement->getBeginLoc(), event::Leave{});
    Build.jump(*Continue);
  } else if (isa<IndirectGotoStmt>(Statement)) {
    Build.jump({});
  } else {
    for (const Stmt *Child : Statement->children())
      lower(Child);
  }
  Build.endScope(First, Statement->getEndLoc());
}

void Lowering::leaveLoops(size_t From) {
  for (Loop &Open : llvm::drop_begin(OpenLoops, From))
    Open.Leaves = true;
}

void Lowering::lowerDeclaration(const VarDecl &Variable) {
  if (!Variable.hasLocalStorage())
    return;
  const QualType Type = Variable.getType();
  const Place At = Build.newLocal(
      Variable.getIdentifier() && !Variable.isImplicit() ? Variable.getName()
                                                         : "");
  const Place Object = Type->isReferenceType() ? At.deref() : At;
  Variables[&Variable] = Object;
  LiveLocals = Build.nextLocal();
  if (const Expr *Init = Variable.getInit()) {
    const llvm::SaveAndRestore Owner(Declared, At);
    // In a template, the constructor may not have been chosen yet.
    if (const auto *List = dyn_cast<ParenListExpr>(Init);
        List && !Type->isDependentType())
      construct(At, Type, const_cast<ParenListExpr *>(List)->exprs(),
                Variable.getLocation());
    else
      bind(At, Type, Init);
    Build.endScope(LiveLocals, Variable.getEndLoc());
    open(Variable, At);
  }
  if (const auto *Parts = dyn_cast<DecompositionDecl>(&Variable)) {
    Graph.Temporaries.push_back(At);
    for (const auto &[Number, Part] : llvm::enumerate(Parts->bindings()))
      if (!Part->getType().isNull() &&
          (Part->getHoldingVar() || !Part->getBinding()))
        Variables[Part] = Part->getType()->isReferenceType()
                              ? Object.index(Number).deref()
                              : Object.index(Number);
  }
}

void Lowering::lowerIf(const IfStmt &If) {
  if (If.isConsteval())
    return lower(If.isNegatedConsteval() ? If.getThen() : If.getElse());
  lower(If.getInit());
  lower(If.getConditionVariableDeclStmt());
  const unsigned First = Build.nextLocal();
  const auto Arm = [&](const Stmt *Body) {
    const llvm::SaveAndRestore Scope(LiveLocals);
    Build.endScope(First, If.getRParenLoc());
    lower(Body);
  };
  Build.choose([&](BlockId Yes, BlockId No) { branch(If.getCond(), Yes, No); },
               [&] { Arm(If.getThen()); }, [&] { Arm(If.getElse()); });
}

void Lowering::lowerSwitch(const SwitchStmt &Switch) {
  lower(Switch.getInit());
  lower(Switch.getConditionVariableDeclStmt());
  const unsigned First = Build.nextLocal();
  const Place Value = evaluate(Switch.getCond());
  const BlockId Done = Build.newBlock();
  const auto Enter = [&](BlockId Target) {
    Build.endScope(First, Switch.getRParenLoc());
    Build.jump(Target);
  };
  std::optional<BlockId> Default;
  for (const SwitchCase *Each = Switch.getSwitchCaseList(); Each;
       Each = Each->getNextSwitchCase()) {
    const BlockId Target = Cases[Each] = Build.newBlock();
    const auto *Case = dyn_cast<CaseStmt>(Each);
    if (!Case) {
      Default = Target;
      continue;
    }
    const std::optional<int64_t> Label = constantOf(Case->getLHS());
    Build.choose(
        [&](BlockId Yes, BlockId No) {
          if (Label && !Case->caseStmtIsGNURange())
            test(Value, Relation::EQ, *Label, Case->getCaseLoc(), Yes, No);
          else
            Build.jump({Yes, No});
        },
        [&] { Enter(Target); }, [] {});
  }
  if (!Default && Switch.isAllEnumCasesCovered())
    Build.jump({});
  Enter(Default.value_or(Done));
  const llvm::SaveAndRestore<std::optional<JumpTarget>> Exit(
      Break, JumpTarget{Done, OpenLoops.size()});
  lower(Switch.getBody());
  Build.start(Done);
}

void Lowering::lowerTry(const CXXTryStmt &Try) {
  const unsigned First = Build.nextLocal();
  const BlockId Landing = Build.newBlock();
  const BlockId Done = Build.newBlock();
  const BlockId Outer = Build.exchangeHandler(Landing);
  Build.start(Build.newBlock());
  lower(Try.getTryBlock());
  Build.jump(Done);
  Build.exchangeHandler(Outer);

  Build.start(Landing);
  Build.emit(Try.getTryBlock()->getEndLoc(),
             event::EndScope{First, /*Unwinds=*/true});
  for (unsigned Number = 0; Number != Try.getNumHandlers(); ++Number) {
    const CXXCatchStmt &Handler = *Try.getHandler(Number);
    const SourceLocation Loc = Handler.getCatchLoc();
    const auto Matches = [&](BlockId Yes, BlockId No) {
      if (!Handler.getExceptionDecl())
        return Build.jump(Yes);
      const QualType Type = Handler.getCaughtType();
      const CXXRecordDecl *Class = classOf(Type.getNonReferenceType());
      Build.branch(Loc,
                   event::Catch{numberType(Type), /*Matches=*/true,
                                !Class || !Roles.owners().isOpaque(*Class)},
                   Yes, No);
    };
    const auto Handle = [&] {
      const llvm::SaveAndRestore Exception(Caught, Build.newLocal());
      const llvm::SaveAndRestore Scope(LiveLocals, Build.nextLocal());
      Build.emit(Loc, event::Move{Caught, Places.root(PathStep::Exception)});
      if (const VarDecl *Variable = Handler.getExceptionDecl())
        Variables[Variable] = Caught;
      lower(Handler.getHandlerBlock());
      Build.jump(Done);
    };
    Build.choose(Matches, Handle, [] {});
  }
  Build.jump(Outer);
  Build.start(Done);
}

void Lowering::lowerThrow(const CXXThrowExpr &Throw) {
  const SourceLocation Loc = Throw.getThrowLoc();
  const Place Exception = Places.root(PathStep::Exception);
  event::Throw Done;
  if (const Expr *Thrown = Throw.getSubExpr()) {
    evaluate(Thrown);
    // An exception that is made from an error code holds it.
    if (const auto *Made =
            dyn_cast<CXXConstructExpr>(Thrown->IgnoreCasts()->IgnoreImplicit());
        Made && Made->getNumArgs() != 0) {
      if (const std::optional<int64_t> Code = constantOf(Made->getArg(0)))
        constant(Exception, *Code, Loc);
      Done.IsStatus =
          Roles.roleOf(Made->getArg(0)->getType()) == TypeRole::Status;
    }
    Done.IsAssertion = Roles.roleOf(Thrown->getType()) == TypeRole::Assertion;
    Done.Type = numberType(Thrown->getType());
  } else {
    Build.emit(Loc, event::Move{Exception, Caught});
  }
  Build.emit(Loc, Done);
  leaveLoops(0);
  Build.jump({});
}

void Lowering::lowerReturn(const Expr *Value, QualType Type,
                           SourceLocation Loc) {
  if (Value)
    bind(Places.root(PathStep::Result), Type, Value);
  if (!Graph.Closables.empty())
    Build.emit(Loc, event::Leave{});
  leaveLoops(0);
  Build.jump(Function::Exit);
}

} // namespace awaitlint
