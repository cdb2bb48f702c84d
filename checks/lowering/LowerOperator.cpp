//===--- LowerOperator.cpp - Assignment, counting and subscripts ----------===//

#include "checks/lowering/Lowering.h"

using namespace clang;

namespace awaitlint {

static bool mentions(const Stmt *Within, const ValueDecl *Variable) {
  if (!Within)
    return false;
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Within))
    return Reference->getDecl() == Variable;
  return llvm::any_of(Within->children(), [&](const Stmt *Child) {
    return mentions(Child, Variable);
  });
}

Place Lowering::evaluateUnary(const UnaryOperator &Unary, Place Hint) {
  const Expr *Inner = Unary.getSubExpr();
  const SourceLocation Loc = Unary.getBeginLoc();
  if (Unary.isIncrementDecrementOp())
    return step(evaluate(Inner), Unary.isIncrementOp() ? 1 : -1,
                Unary.isPostfix(), Loc);
  if (Unary.getOpcode() == UO_Deref)
    return evaluate(Inner).deref();
  if (Unary.getOpcode() == UO_AddrOf && !Inner->getType()->isFunctionType())
    return address(Hint, evaluate(Inner), Loc);
  if (Unary.getOpcode() == UO_AddrOf || Unary.getOpcode() == UO_Extension)
    return evaluate(Inner);
  const Place Dest = orNew(Hint);
  derive(Dest, Unary.getType(), Inner);
  return Dest;
}

/// The right side of `totals[key] += co_await count()` comes before the left.
void Lowering::awaitFirst(const Expr *Value) {
  if (const auto *Await = dyn_cast<CoawaitExpr>(Value)) {
    OpaqueValues.erase(Await);
    const Place Result = evaluate(Await);
    OpaqueValues[Await] = Result;
    return;
  }
  // What runs only on a condition, or at another time, stays where it is.
  if (!isa<AbstractConditionalOperator, LambdaExpr, StmtExpr,
           UnaryExprOrTypeTraitExpr>(Value) &&
      !isDecision(Value))
    for (const Stmt *Child : Value->children())
      if (const auto *Part = dyn_cast_if_present<Expr>(Child))
        awaitFirst(Part);
}

Place Lowering::evaluateBinary(const BinaryOperator &Binary, Place Hint) {
  const Expr *Left = Binary.getLHS();
  const Expr *Right = Binary.getRHS();
  const BinaryOperatorKind Opcode = Binary.getOpcode();
  if (Opcode == BO_Comma) {
    evaluate(Left);
    return evaluate(Right, Hint);
  }
  if (Binary.isTypeDependent() || Binary.isPtrMemOp())
    return evaluateUnknown(Binary, Hint);
  if (Opcode == BO_Assign)
    return assign(Left, Right);
  if (Binary.isCompoundAssignmentOp())
    awaitFirst(Right);
  if (Opcode == BO_AddAssign || Opcode == BO_SubAssign)
    return stepBy(evaluate(Left), Right, Opcode == BO_SubAssign, false);
  if (Binary.isCompoundAssignmentOp()) {
    const Place Dest = step(evaluate(Left), 0, false, Binary.getBeginLoc());
    derive(Dest, Binary.getType(), Right);
    return Dest;
  }

  const Place Dest = orNew(Hint);
  if (Binary.isAdditiveOp() && Left->getType()->isPointerType() &&
      Binary.getType()->isPointerType() &&
      !Left->getType()->getPointeeType()->isRecordType()) {
    // An offset into a buffer still points to that buffer.
    initialise(Dest, Left);
    derive(Dest, Right->getType(), Right);
  } else if (Opcode == BO_Rem && constantOf(Right)) {
    derive(Dest, Binary.getType(), Left, /*IsSum=*/true);
    Build.emit(Binary.getOperatorLoc(), event::Clamp{Dest, {}});
  } else {
    derive(Dest, Binary.getType(), {Left, Right}, Binary.isAdditiveOp());
  }
  return Dest;
}

/// Gives a library's operators the meaning that the built-in ones have.
std::optional<Place> Lowering::evaluateOverload(const CallView &View,
                                                Place Hint) {
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(View.Whole);
  if (!Operator || !View.Callee)
    return std::nullopt;
  const Expr *Left = Operator->getArg(0);
  const auto *Method = dyn_cast<CXXMethodDecl>(View.Callee);
  const bool IsLibrary =
      Roles.visibilityOf(*View.Callee) == Visibility::Library;
  const OverloadedOperatorKind Kind = Operator->getOperator();
  if (Kind == OO_Equal && Method &&
      (IsLibrary || Method->isMoveAssignmentOperator() ||
       Method->isCopyAssignmentOperator()))
    return assign(Left->IgnoreParenImpCasts(), Operator->getArg(1));
  if (Kind == OO_PlusPlus || Kind == OO_MinusMinus) {
    if (Roles.visibilityOf(*View.Callee) != Visibility::Visible)
      return step(evaluate(Left), Kind == OO_PlusPlus ? 1 : -1,
                  Operator->getNumArgs() == 2, View.loc());
    // However it is written, the loop that calls it is getting somewhere.
    Build.emit(View.loc(), event::Step{evaluate(Left)});
  }
  if ((Kind == OO_PlusEqual || Kind == OO_MinusEqual) && IsLibrary &&
      !View.Entry)
    return stepBy(evaluate(Left), Operator->getArg(1), Kind == OO_MinusEqual,
                  false);
  if (Kind == OO_Exclaim && IsLibrary)
    return materialise(
        [&](BlockId Yes, BlockId No) {
          test(evaluate(Left), Relation::EQ, 0, View.loc(), Yes, No);
        },
        Hint, View.loc());
  return std::nullopt;
}

Place Lowering::step(Place Counter, int64_t By, bool YieldsOld,
                     SourceLocation Loc) {
  Place Result = Counter;
  if (YieldsOld) {
    Result = Build.newLocal();
    Build.emit(Loc, event::Copy{Result, Counter, Shape::Count});
  }
  Build.emit(Loc, event::Step{Counter, By, /*IsNumber=*/true});
  return Result;
}

Place Lowering::stepBy(Place Counter, const Expr *Amount, bool Down,
                       bool YieldsOld) {
  const int64_t By = std::clamp<int64_t>(constantOf(Amount).value_or(0), -1, 1);
  const Place Result =
      step(Counter, Down ? -By : By, YieldsOld, Amount->getBeginLoc());
  derive(Counter, Context.IntTy, Amount);
  return Result;
}

void Lowering::replace(Place Dest, const Operand &Value, SourceLocation Loc,
                       bool IsConstant) {
  const Shape Type = shapeOf(Value.Type);
  Build.emit(Loc,
             event::Destroy{Dest, IsConstant,
                            Type == Shape::Scalar || Type == Shape::Count});
  Build.emit(Loc, event::Move{Dest, Value.At});
}

Place Lowering::assign(const Expr *Target, const Expr *Value) {
  const SourceLocation Loc = Target->getBeginLoc();
  const Expr *Plain = peel(Target->IgnoreImplicit());
  const auto *Written = dyn_cast<CallExpr>(Plain);
  const CallView View = Written ? viewOf(*Written) : CallView();
  if (View.role() == FunctionRole::Tie) {
    const Place Parts = Build.newLocal();
    initialise(Parts, Value);
    for (const auto &[Number, Part] : llvm::enumerate(View.explicitArguments()))
      replace(evaluate(Part), {Parts.index(Number), Part->getType()}, Loc);
    return Parts;
  }

  // A constant with no members has no room for it.
  if (const CXXRecordDecl *Class = classOf(Target->getType());
      Class && Class->hasDefinition() && Class->isEmpty() &&
      Target->getType().isConstQualified()) {
    evaluate(Value);
    return Build.newLocal();
  }

  const Operand New{Build.newLocal(), Target->getType()};
  construct(New.At, New.Type, Value, Loc);

  // What is written to an unknown element stays with its container.
  const Expr *Container = nullptr;
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Plain);
      Subscript && !constantOf(Subscript->getIdx()))
    Container = Subscript->getBase()->IgnoreParenImpCasts();
  else if (View.role() == FunctionRole::Element && View.Arguments.front() &&
           !View.IsArrow &&
           !(View.Arguments.size() > 1 && constantOf(View.Arguments[1]) &&
             Roles.roleOf(View.Arguments[0]->getType()) == TypeRole::Tuple))
    Container = View.Arguments.front();
  if (Container) {
    Build.emit(Loc, event::Store{pointeeOf(operandOf(Container)), New.At,
                                 View.Arguments.size() > 1 &&
                                     constantOf(View.Arguments[1]),
                                 /*Overwrites=*/!mayInsert(View)});
    return Build.newLocal();
  }

  const Place Dest = evaluate(Target);
  // `node = node->next` advances a loop just as `++node` does.
  if (const auto *Variable = dyn_cast<DeclRefExpr>(Plain);
      Variable && mentions(Value, Variable->getDecl()))
    Build.emit(Loc, event::Step{Dest});
  replace(Dest, New, Loc, constantOf(Value).has_value());
  return Dest;
}

bool Lowering::mayInsert(const CallView &View) {
  if (!View.Callee || View.Callee->getOverloadedOperator() != OO_Subscript)
    return false;
  const TypeEntry *Entry =
      Roles.entryOf(View.Arguments.front()->IgnoreParenBaseCasts()->getType());
  return Entry && Entry->IsKeyed;
}

Place Lowering::pick(const Operand &Container, const Expr *Index,
                     SourceLocation Loc, event::Lookup How) {
  const std::optional<int64_t> Number =
      Index ? constantOf(Index) : std::nullopt;
  if (Number && (Container.Type->isArrayType() ||
                 Roles.roleOf(Container.Type) == TypeRole::Tuple))
    return Container.At.index(*Number);
  // Two elements may differ, so each pick is an object of its own.
  const Place Element = Build.newLocal().deref();
  if (Index && !Number)
    derive(Build.newLocal(), Index->getType(), Index);
  Build.emit(Loc, event::Pick{
                      Element, pointeeOf(Container),
                      Container.Type->isArrayType() ||
                          pointeeStepOf(Container.Type) == PathStep::Deref ||
                          Roles.roleOf(Container.Type) == TypeRole::Container ||
                          Roles.roleOf(Container.Type) == TypeRole::Tuple,
                      How, stabilityOf(Container.Type)});
  return Element;
}

} // namespace awaitlint
