//===--- LowerCondition.cpp - Conditions as branches ----------------------===//

#include "checks/lowering/Lowering.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace awaitlint {

namespace {
struct Comparison {
  const Expr *Left;
  Relation Holds;
  const Expr *Right;
};
} // namespace

static std::optional<Relation> relationOf(OverloadedOperatorKind Operator) {
  switch (Operator) {
  case OO_EqualEqual:
    return Relation::EQ;
  case OO_ExclaimEqual:
    return Relation::NE;
  case OO_Less:
    return Relation::LT;
  case OO_LessEqual:
    return Relation::LE;
  case OO_Greater:
    return Relation::GT;
  case OO_GreaterEqual:
    return Relation::GE;
  default:
    return std::nullopt;
  }
}

static std::optional<Comparison> asComparison(const Expr *E) {
  const auto Make = [](const Expr *Left, OverloadedOperatorKind Operator,
                       const Expr *Right) -> std::optional<Comparison> {
    if (const std::optional<Relation> Holds = relationOf(Operator))
      return Comparison{Left, *Holds, Right};
    return std::nullopt;
  };
  if (!E->getType()->isBooleanType())
    return std::nullopt;
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return Make(Binary->getLHS(),
                BinaryOperator::getOverloadedOperator(Binary->getOpcode()),
                Binary->getRHS());
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(E))
    return Make(Rewritten->getLHS(),
                BinaryOperator::getOverloadedOperator(Rewritten->getOpcode()),
                Rewritten->getRHS());
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(E);
      Call && Call->getNumArgs() == 2)
    return Make(Call->getArg(0), Call->getOperator(), Call->getArg(1));
  return std::nullopt;
}

static bool isTruthCast(const Expr *E) {
  const auto *Cast = dyn_cast<CastExpr>(E);
  return Cast && (Cast->getCastKind() == CK_IntegralToBoolean ||
                  Cast->getCastKind() == CK_PointerToBoolean);
}

/// Whether \p E is a truth value that branch() takes apart.
bool Lowering::isDecision(const Expr *E) {
  if (!E->getType()->isBooleanType())
    return false;
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return Unary->getOpcode() == UO_LNot;
  if (const auto *Binary = dyn_cast<BinaryOperator>(E);
      Binary && Binary->isLogicalOp())
    return true;
  if (const auto *Written = dyn_cast<CallExpr>(E)) {
    const FunctionRole Role = viewOf(*Written).role();
    if (Role == FunctionRole::Truth || Role == FunctionRole::Lacks ||
        Role == FunctionRole::IsEmpty || Role == FunctionRole::OwnsLock ||
        Role == FunctionRole::Holds)
      return true;
  }
  return isTruthCast(E) || asComparison(E);
}

void Lowering::branch(const Expr *Condition, BlockId Yes, BlockId No) {
  const Expr *E = peel(Condition);
  const SourceLocation Loc = E->getBeginLoc();
  if (const std::optional<int64_t> Value = constantOf(E))
    return Build.jump(*Value != 0 ? Yes : No);
  if (const auto *Call = dyn_cast<CallExpr>(E);
      Call && viewOf(*Call).role() == FunctionRole::Always)
    return Build.jump(Yes);
  if (const auto *Cast = dyn_cast<CastExpr>(E);
      Cast && (isTruthCast(E) || Cast->getCastKind() == CK_NoOp ||
               Cast->getCastKind() == CK_UserDefinedConversion ||
               (Cast->getCastKind() == CK_IntegralCast &&
                Cast->getSubExpr()->getType()->isBooleanType())))
    return branch(Cast->getSubExpr(), Yes, No);
  if (const auto *Call = dyn_cast<CallExpr>(E);
      Call && Call->getBuiltinCallee() == Builtin::BI__builtin_expect)
    return branch(Call->getArg(0), Yes, No);
  if (!isDecision(E))
    return test(evaluate(E), Relation::NE, 0, Loc, Yes, No);

  if (const auto *Not = dyn_cast<UnaryOperator>(E))
    return branch(Not->getSubExpr(), No, Yes);
  if (const std::optional<Comparison> Both = asComparison(E)) {
    callUserOperator(E, {Both->Left, Both->Right});
    return compare(Both->Left, Both->Holds, Both->Right, Yes, No);
  }
  if (const auto *Logical = dyn_cast<BinaryOperator>(E)) {
    const BlockId Second = Build.newBlock();
    if (Logical->getOpcode() == BO_LAnd)
      branch(Logical->getLHS(), Second, No);
    else
      branch(Logical->getLHS(), Yes, Second);
    Build.start(Second);
    return branch(Logical->getRHS(), Yes, No);
  }

  const CallView View = viewOf(*cast<CallExpr>(E));
  const std::optional<unsigned> Number = View.subject();
  if (!Number)
    return Build.jump({Yes, No});
  const Operand Subject = argumentOf(View, *Number);
  if (View.role() == FunctionRole::IsEmpty) {
    const Place Size = Build.newLocal();
    Build.emit(Loc, event::Measure{Size, Subject.At});
    return test(Size, Relation::EQ, 0, Loc, Yes, No);
  }
  if (View.role() == FunctionRole::Lacks)
    return Build.branch(
        Loc, {.Left = Subject.At, .AsksIfFailed = View.Entry->MustTake}, Yes,
        No);
  if (View.role() != FunctionRole::Holds)
    return test(Subject.At, Relation::NE, 0, Loc, Yes, No);
  if (const std::optional<unsigned> Index = alternativeOf(View, Subject.Type))
    return test(Subject.At, Relation::EQ, *Index, Loc, Yes, No);
  const Place Unknown = Build.newLocal();
  Build.emit(Loc, event::Derive{Unknown, Subject.At, Shape::Scalar});
  test(Unknown, Relation::NE, 0, Loc, Yes, No);
}

Place Lowering::materialise(Decision Decide, Place Hint, SourceLocation Loc) {
  const Place Dest = orNew(Hint);
  Build.choose(
      Decide, [&] { constant(Dest, 1, Loc); }, [&] { constant(Dest, 0, Loc); });
  return Dest;
}

Place Lowering::evaluateDecision(const Expr *E, Place Hint) {
  const SourceLocation Loc = E->getBeginLoc();
  const auto Decide = [&](BlockId Yes, BlockId No) {
    if (!asComparison(E) ||
        !Context.getSourceManager().isMacroArgExpansion(Loc))
      return branch(E, Yes, No);
    // A macro that takes a comparison and doesn't branch on it asserts it.
    // Where it fails, who won a race is as good as unknown.
    const BlockId Fails = Build.newBlock();
    branch(E, Yes, Fails);
    const auto *Last =
        Graph.Events.empty() ? nullptr : Graph.Events.back().as<event::Test>();
    const Place Compared = Last ? Last->Left : Place();
    const Place Doubt = Build.newLocal();
    Build.start(Fails);
    Build.emit(Loc, event::Derive{Doubt, Compared, Shape::Scalar});
    test(Doubt, Relation::NE, 0, Loc, No, No);
  };
  return materialise(Decide, Hint, Loc);
}

/// The number that stands for \p E, also when it is an error code or empty.
std::optional<int64_t> Lowering::constantOf(const Expr *E) {
  E = peel(peel(E)->IgnoreImplicit());
  if (E->isValueDependent() || E->containsErrors())
    return std::nullopt;
  const QualType Type = E->getType();
  if (Type->isNullPtrType() || Roles.roleOf(Type) == TypeRole::EmptyTag ||
      isa<GNUNullExpr>(E))
    return 0;
  if (Type->isIntegralOrEnumerationType()) {
    // Clang would walk down a long chain of operators from each of its links.
    const auto *Binary = dyn_cast<BinaryOperator>(E);
    const auto *Link =
        Binary ? dyn_cast<BinaryOperator>(Binary->getLHS()) : nullptr;
    if (Expr::EvalResult Result;
        !Varying.contains(E) &&
        !(Link && !constantOf(Link) && Varying.contains(Link)) &&
        E->EvaluateAsInt(Result, Context) && !E->HasSideEffects(Context))
      return Result.Val.getInt().tryExtValue();
    Varying.insert(E);
    return std::nullopt;
  }
  if (!Type->isRecordType() || shapeOf(Type) != Shape::Scalar)
    return std::nullopt;
  if (const auto *Cast = dyn_cast<CXXFunctionalCastExpr>(E))
    return constantOf(Cast->getSubExpr());
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E))
    return Construct->getNumArgs() == 0 ? 0 : constantOf(Construct->getArg(0));
  if (const auto *Written = dyn_cast<CallExpr>(E);
      Written && Written->getNumArgs() == 1 &&
      viewOf(*Written).role() == FunctionRole::Value)
    return constantOf(Written->getArg(0));
  return std::nullopt;
}

/// Runs the body of a comparison that the user wrote, for what it does. The
/// result is still taken to be that of comparing the \p Operands.
void Lowering::callUserOperator(const Expr *E, Exprs Operands) {
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(E))
    E = Rewritten->getDecomposedForm().InnerBinOp->IgnoreImplicit();
  if (!callsVisibleBody(E))
    return;
  for (const Expr *Each : Operands) {
    const Place At = evaluate(Each);
    OpaqueValues[peel(Each)] = At;
  }
  evaluateCall(*cast<CallExpr>(E), {});
}

void Lowering::compare(const Expr *Left, Relation Holds, const Expr *Right,
                       BlockId Yes, BlockId No) {
  const SourceLocation Loc = Left->getBeginLoc();
  if (constantOf(Left) && !constantOf(Right))
    return compare(Right, mirrored(Holds), Left, Yes, No);
  const auto IsEmptyConstant = [&](const Expr *E) {
    const QualType Type = E->IgnoreImplicit()->getType();
    return Type->isNullPtrType() || Roles.roleOf(Type) == TypeRole::EmptyTag;
  };
  const auto Side = [&](const Expr *E) {
    if (!E->getType()->isRecordType() || IsEmptyConstant(Right) ||
        shapeOf(E->getType()) == Shape::Scalar)
      return evaluate(E);
    // The number held for a wrapper isn't what its comparison looks at.
    const Place Compared = Build.newLocal();
    derive(Compared, Context.IntTy, E, /*IsSum=*/true);
    return Compared;
  };

  const Place Tested = Side(Left);
  const std::optional<int64_t> Value = constantOf(Right);
  if (!Value)
    return Build.branch(Loc, event::Test{Tested, Holds, 0, Side(Right)}, Yes,
                        No);
  if (Left->getType()->isUnsignedIntegerType()) {
    if (std::pair(Holds, *Value) == std::pair(Relation::GT, int64_t{0}) ||
        std::pair(Holds, *Value) == std::pair(Relation::GE, int64_t{1}))
      return test(Tested, Relation::NE, 0, Loc, Yes, No);
    if (std::pair(Holds, *Value) == std::pair(Relation::LE, int64_t{0}) ||
        std::pair(Holds, *Value) == std::pair(Relation::LT, int64_t{1}))
      return test(Tested, Relation::EQ, 0, Loc, Yes, No);
  }
  // A flag is known to be 0 or not, and never to be 1.
  if (Left->IgnoreImpCasts()->getType()->isBooleanType() && *Value == 1 &&
      (Holds == Relation::EQ || Holds == Relation::NE))
    return test(Tested, opposite(Holds), 0, Loc, Yes, No);
  test(Tested, Holds, *Value, Loc, Yes, No);
}

void Lowering::test(Place At, Relation Holds, int64_t Value, SourceLocation Loc,
                    BlockId Yes, BlockId No) {
  Build.branch(Loc, event::Test{At, Holds, Value}, Yes, No);
}

} // namespace awaitlint
