//===--- LowerLoop.cpp - Loops, with those that a goto makes --------------===//

#include "checks/lowering/Lowering.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace awaitlint {

void Lowering::lowerLoop(SourceLocation Loc, Decision Condition, Action Body,
                         Action Increment, bool IsOverRange) {
  const BlockId Head = Build.newBlock();
  const BlockId Round = Build.newBlock();
  const BlockId Latch = Build.newBlock();
  const BlockId Done = Build.newBlock();
  const unsigned First = Build.nextLocal();
  const unsigned Begin = Build.nextEvent();
  const size_t Depth = OpenLoops.size();
  OpenLoops.emplace_back();

  Build.start(Head);
  Condition(Round, Done);
  const unsigned ConditionEnd = Build.nextEvent();
  Build.start(Round);
  {
    const llvm::SaveAndRestore Exit(Break,
                                    std::optional(JumpTarget{Done, Depth}));
    const llvm::SaveAndRestore Skip(Continue, std::optional(Latch));
    Body();
  }
  Build.start(Latch);
  if (Increment)
    Increment();
  Build.endScope(First, Loc);
  Build.emit(Loc, event::Repeat{static_cast<unsigned>(Graph.Loops.size())});
  Build.jump(Head);

  Loop &Added = Graph.Loops.emplace_back(OpenLoops.back());
  OpenLoops.pop_back();
  Added.Loc = Loc;
  Added.Whole = {Begin, Build.nextEvent()};
  Added.Condition = {Begin, ConditionEnd};
  Added.FirstLocal = First;
  Added.Leaves |= Begin != ConditionEnd;
  Added.IsOverRange = IsOverRange;
  Build.start(Done);
}

void Lowering::lowerWhile(const Stmt &Whole, const DeclStmt *Variable,
                          const Expr *Condition, const Stmt *Body,
                          const Expr *Increment) {
  unsigned FirstTemporary = 0;
  lowerLoop(
      Whole.getBeginLoc(),
      [&](BlockId Yes, BlockId No) {
        lower(Variable);
        FirstTemporary = Build.nextLocal();
        if (Condition)
          branch(Condition, Yes, No);
      },
      [&] {
        Build.endScope(FirstTemporary, Body->getBeginLoc());
        lower(Body);
      },
      [&] {
        Build.endScope(FirstTemporary, Body->getEndLoc());
        lower(Increment);
      });
}

void Lowering::lowerDo(const DoStmt &Do) {
  // Assertion macros hide their `while (false)` in a call, to avoid a warning.
  const auto *Hidden = dyn_cast<CallExpr>(Do.getCond()->IgnoreParenImpCasts());
  const bool RunsOnce =
      Hidden && Do.getDoLoc().isMacroID() && Hidden->getNumArgs() == 0 &&
      !isa<CXXMemberCallExpr>(Hidden) &&
      Context.getSourceManager().isMacroBodyExpansion(Hidden->getRParenLoc());
  const unsigned First = Build.nextLocal();
  const BlockId Done = Build.newBlock();
  Span Condition;
  lowerLoop(
      Do.getDoLoc(), [](BlockId, BlockId) {}, [&] { lower(Do.getBody()); },
      [&] {
        const BlockId Again = Build.newBlock();
        Build.endScope(First, Do.getWhileLoc());
        Condition.Begin = Build.nextEvent();
        RunsOnce ? Build.jump(Done) : branch(Do.getCond(), Again, Done);
        Condition.End = Build.nextEvent();
        Build.start(Again);
      });
  Graph.Loops.back().Condition = Condition;
  Graph.Loops.back().Leaves |= Condition.Begin != Condition.End;
  Build.start(Done);
}

void Lowering::lowerLoopOver(Place Range, SourceLocation Loc, Action Body,
                             Action Increment) {
  lowerLoop(
      Loc,
      [&](BlockId Yes, BlockId No) {
        const Place Left = Build.newLocal();
        Build.emit(Loc, event::Measure{Left, Range});
        test(Left, Relation::NE, 0, Loc, Yes, No);
      },
      Body, Increment, /*IsOverRange=*/true);
}

void Lowering::lowerRangeFor(const CXXForRangeStmt &For) {
  lower(For.getInit());
  lower(For.getRangeStmt());
  const auto &RangeVariable =
      *cast<VarDecl>(For.getRangeStmt()->getSingleDecl());
  const Operand Range{placeOfDecl(RangeVariable),
                      RangeVariable.getType().getNonReferenceType()};
  // The loop variable is initialised from `*begin`, perhaps converted.
  const Expr *Current = For.getLoopVariable()->getInit();
  while (Current && !isa<UnaryOperator, CXXOperatorCallExpr>(Current)) {
    const auto Children = Current->children();
    Current = Children.empty() ? nullptr : dyn_cast<Expr>(*Children.begin());
  }
  // A range of the user's may do anything to begin, to end and to go on.
  for (const DeclStmt *Bound : {For.getBeginStmt(), For.getEndStmt()})
    if (Bound &&
        callsVisibleBody(cast<VarDecl>(Bound->getSingleDecl())->getInit()))
      lower(Bound);
  const Expr *Adapted =
      stabilityOf(Range.Type) ? nullptr : containerBehind(For.getRangeInit());
  const Operand Beneath = Adapted ? operandOf(Adapted) : Operand();
  const bool IsFixed =
      Range.Type->isArrayType() || Roles.roleOf(Range.Type) == TypeRole::Tuple;
  lowerLoopOver(
      IsFixed ? Place() : Range.At, For.getForLoc(),
      [&] {
        if (Adapted)
          pick(Beneath, nullptr, For.getColonLoc(), event::Lookup::Round);
        if (callsVisibleBody(Current))
          evaluate(Current);
        if (Current)
          OpaqueValues[Current] =
              pick(Range, nullptr, For.getColonLoc(), event::Lookup::Round);
        lower(For.getLoopVarStmt());
        lower(For.getBody());
      },
      [&] {
        if (callsVisibleBody(For.getInc()))
          lower(For.getInc());
      });
}

void Lowering::lowerLabel(const LabelStmt &Statement) {
  const auto [Slot, IsNew] = Labels.try_emplace(Statement.getDecl());
  Label &Target = Slot->second;
  if (IsNew)
    Target.Block = Build.newBlock();
  Build.start(Target.Block);
  Loop &Added = Target.Round.emplace();
  Added.Whole.Begin = Build.nextEvent();
  Added.FirstLocal = LiveLocals;
  Added.Leaves = true;
  Build.emit(Statement.getIdentLoc(), event::EndScope{LiveLocals});
  lower(Statement.getSubStmt());
}

void Lowering::lowerGoto(const GotoStmt &Goto) {
  const auto [Slot, IsNew] = Labels.try_emplace(Goto.getLabel());
  Label &Target = Slot->second;
  if (IsNew)
    Target.Block = Build.newBlock();
  if (Target.Round) {
    Build.endScope(Target.Round->FirstLocal, Goto.getGotoLoc());
    Build.emit(Goto.getGotoLoc(),
               event::Repeat{static_cast<unsigned>(Graph.Loops.size())});
    Loop &Added = Graph.Loops.emplace_back(*Target.Round);
    Added.Loc = Goto.getGotoLoc();
    Added.Whole.End = Build.nextEvent();
  }
  if (!Target.Round)
    leaveLoops(0);
  Build.jump(Target.Block);
}

} // namespace awaitlint
