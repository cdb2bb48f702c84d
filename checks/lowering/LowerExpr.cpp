//===--- LowerExpr.cpp - Finds the place of an expression -----------------===//

#include "checks/lowering/Lowering.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace awaitlint {

/// Strips the nodes that change neither the object nor its value.
const Expr *Lowering::peel(const Expr *E) {
  while (true) {
    E = E->IgnoreParens();
    if (const auto *Full = dyn_cast<FullExpr>(E))
      E = Full->getSubExpr();
    else if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(E))
      E = Bound->getSubExpr();
    else if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(E))
      E = Argument->getExpr();
    else if (const auto *Init = dyn_cast<CXXDefaultInitExpr>(E))
      E = Init->getExpr();
    else if (const auto *Substituted =
                 dyn_cast<SubstNonTypeTemplateParmExpr>(E))
      E = Substituted->getReplacement();
    else if (const auto *List = dyn_cast<InitListExpr>(E);
             List && List->isSemanticForm() && List->getNumInits() == 1 &&
             !List->getType()->isVoidType() && List->isTransparent())
      E = List->getInit(0);
    else
      return E;
  }
}

/// Whether \p E is a literal such as "127.0.0.1" or "::1".
static bool isNumericAddress(const Expr &E) {
  const auto *Literal = dyn_cast<clang::StringLiteral>(&E);
  const StringRef Text =
      Literal && Literal->isOrdinary() ? Literal->getString() : "";
  return Text.find_first_not_of("0123456789.:") == StringRef::npos &&
         (Text.count('.') == 3 || Text.count(':') > 1);
}

Place Lowering::evaluate(const Expr *E, Place Hint) {
  E = peel(E);
  if (const auto Known = OpaqueValues.find(E); Known != OpaqueValues.end())
    return Known->second;
  // In a template, the arguments of an initialiser have no type as a whole.
  if (E->getType().isNull())
    return evaluateUnknown(*E, Hint);
  const SourceLocation Loc = E->getBeginLoc();
  if (E->isPRValue() && E->getType()->isScalarType())
    if (const std::optional<int64_t> Value = constantOf(E))
      return constant(Hint, *Value, Loc);
  // A literal lasts for ever, and holds nothing to follow.
  if (isa<clang::StringLiteral, PredefinedExpr>(E))
    return isNumericAddress(*E)
               ? Places.root(PathStep::Global, 0, NumericAddress)
               : Place();
  if (isDecision(E))
    return evaluateDecision(E, Hint);

  if (const auto *Reference = dyn_cast<DeclRefExpr>(E))
    return placeOfDecl(*Reference->getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    const Place Base = evaluate(Member->getBase());
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    if (!Field)
      return placeOfDecl(*Member->getMemberDecl());
    const Place Whole = Member->isArrow() ? Base.deref() : Base;
    // A constructor names the members of an anonymous union directly.
    if (Field->isAnonymousStructOrUnion())
      return Whole;
    const bool IsPair =
        Roles.roleOf(Context.getCanonicalTagType(Field->getParent())) ==
        TypeRole::Tuple;
    const Place At =
        IsPair ? Whole.index(Field->getFieldIndex()) : fieldOf(Whole, *Field);
    return Field->getType()->isReferenceType() ? At.deref() : At;
  }
  if (isa<CXXThisExpr>(E))
    return Self && Self.step() == PathStep::Deref ? Self.parent()
                                                  : address(Hint, Self, Loc);
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E)) {
    const Place At = Temporary->getExtendingDecl()
                         ? Declared.index(Build.newLocal().number())
                         : Build.newLocal();
    Graph.Temporaries.push_back(At.root());
    initialise(At, Temporary->getSubExpr());
    return At;
  }
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return evaluateCast(*Cast, Hint);
  if (const auto *Written = dyn_cast<CallExpr>(E))
    return evaluateCall(*Written, Hint);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E))
    return evaluateConstruct(*Construct, Hint);
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return evaluateUnary(*Unary, Hint);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return evaluateBinary(*Binary, Hint);
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(E))
    return evaluate(Rewritten->getSemanticForm(), Hint);
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E))
    return evaluateConditional(*Choice, Hint);
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E))
    return pick(operandOf(Subscript->getBase()->IgnoreParenImpCasts()),
                Subscript->getIdx(), Loc);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(E))
    return evaluateLambda(*Lambda, Hint);
  if (const auto *Point = dyn_cast<CoawaitExpr>(E))
    return evaluateAwait(*E, Point->getOperand(), Hint);
  if (const auto *Point = dyn_cast<DependentCoawaitExpr>(E))
    return evaluateAwait(*E, Point->getOperand(), Hint);
  if (const auto *Yield = dyn_cast<CoyieldExpr>(E))
    return evaluateYield(*Yield, Hint);
  if (const auto *Statements = dyn_cast<StmtExpr>(E))
    return evaluateStatements(*Statements, Hint);

  const Place Dest = orNew(Hint);
  if (const auto *List = dyn_cast<InitListExpr>(E))
    initialiseAggregate(Dest, E->getType(), List->inits(), Loc);
  else if (const auto *Parens = dyn_cast<CXXParenListInitExpr>(E))
    initialiseAggregate(Dest, E->getType(), Parens->getInitExprs(), Loc);
  else if (const auto *Throw = dyn_cast<CXXThrowExpr>(E))
    lowerThrow(*Throw);
  else if (const auto *New = dyn_cast<CXXNewExpr>(E))
    evaluateNew(*New, Dest);
  else if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(E))
    callInherited(*Inherited, Dest);
  else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(E))
    Build.emit(Loc, event::Destroy{evaluate(Delete->getArgument()).deref()});
  else if (const auto *Items = dyn_cast<CXXStdInitializerListExpr>(E))
    derive(Dest.element(), E->getType(), Items->getSubExpr());
  else if (!isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, CXXTypeidExpr>(E) &&
           !E->children().empty())
    return evaluateUnknown(*E, Dest);
  return Dest;
}

Operand Lowering::operandOf(const Expr *E) {
  const unsigned First = Build.nextLocal();
  const Place At = evaluate(E);
  // A prvalue may stand for an object that was only looked at.
  const bool IsNew = At.hasRoot(PathStep::Local) && At.isInFrame() &&
                     At.root().number() >= First;
  return {At, E->getType(),
          IsNew || (E->isXValue() && !E->getType().isConstQualified())};
}

void Lowering::initialise(Place Dest, const Expr *E) {
  const SourceLocation Loc = E->getBeginLoc();
  // Branching keeps a copy of a flag in step with the original.
  if (const auto *Load = dyn_cast<CastExpr>(peel(E));
      Load && Load->getCastKind() == CK_LValueToRValue &&
      E->getType()->isBooleanType() &&
      isa<DeclRefExpr, MemberExpr>(peel(Load->getSubExpr()))) {
    materialise([&](BlockId Yes, BlockId No) { branch(E, Yes, No); }, Dest,
                Loc);
    return;
  }
  if (E->isGLValue())
    return transfer(Dest, operandOf(E), Loc);
  const unsigned First = Build.nextLocal();
  const Place At = evaluate(E, Dest);
  if (At != Dest)
    transfer(Dest,
             {At, E->getType(),
              At.hasRoot(PathStep::Local) && At.isInFrame() &&
                  At.root().number() >= First},
             Loc);
}

void Lowering::bind(Place Dest, QualType Type, const Expr *E) {
  if (Type->isReferenceType())
    address(Dest, evaluate(E), E->getBeginLoc());
  else
    initialise(Dest, E);
}

void Lowering::transfer(Place Dest, const Operand &Source, SourceLocation Loc) {
  if (Source.Type->isFunctionType() || Source.Type->isArrayType()) {
    address(Dest, Source.At, Loc);
    return;
  }
  const Shape Type = shapeOf(Source.Type);
  const bool Moves = Source.IsExpiring && !Source.Type->isScalarType() &&
                     Type != Shape::Scalar &&
                     Roles.roleOf(Source.Type) != TypeRole::View;
  if (Moves)
    Build.emit(Loc, event::Move{Dest, Source.At, Type});
  else
    Build.emit(
        Loc, event::Copy{Dest, Source.At, Type,
                         Roles.roleOf(Source.Type) == TypeRole::SharedPointer});
}

Place Lowering::constant(Place Hint, int64_t Value, SourceLocation Loc) {
  const Place Dest = orNew(Hint);
  Build.emit(Loc, event::Assign{Dest, Value});
  return Dest;
}

Place Lowering::address(Place Hint, Place Of, SourceLocation Loc) {
  const Place Dest = orNew(Hint);
  Build.emit(Loc, event::Address{Dest, Of});
  return Dest;
}

Place Lowering::view(Place Hint, QualType Result, const Operand &Of,
                     SourceLocation Loc) {
  const bool IsOfView =
      shapeOf(Of.Type) == Shape::Pointer && !Result->isPointerType();
  SmallVector<QualType> Shown = typeArgumentsOf(Result);
  if (Result->isPointerType())
    Shown = {Result->getPointeeType()};
  const bool ShowsElements =
      stabilityOf(Of.Type) && llvm::none_of(Shown, [&](QualType Each) {
        return Context.hasSameUnqualifiedType(Each, Of.Type);
      });
  const Place Dest = orNew(Hint);
  Build.emit(Loc,
             event::Address{Dest, IsOfView ? Of.At.deref() : Of.At,
                            Roles.roleOf(Result) == TypeRole::SharedPointer,
                            ShowsElements});
  return Dest;
}

void Lowering::derive(Place Dest, QualType Type, Exprs Sources, bool IsSum) {
  Shape Result = shapeOf(Type);
  if (Result == Shape::Count && !IsSum)
    Result = Shape::Scalar;
  for (const Expr *Source : Sources)
    if (!constantOf(Source))
      Build.emit(Source->getBeginLoc(),
                 event::Derive{Dest, evaluate(Source), Result});
}

Place Lowering::placeOfDecl(const ValueDecl &Named) {
  if (const auto Known = Variables.find(&Named); Known != Variables.end())
    return Known->second;
  if (const auto *Part = dyn_cast<BindingDecl>(&Named);
      Part && Part->getBinding())
    return evaluate(Part->getBinding());
  if (const auto *Callee = dyn_cast<FunctionDecl>(&Named)) {
    const Place Dest = Build.newLocal();
    closure(Dest, Callee, Named.getLocation());
    return Dest;
  }
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  if (!Variable || Variable->hasLocalStorage())
    return Build.newLocal();
  const bool IsPerThread = Variable->getTLSKind() != VarDecl::TLS_None;
  const Place At =
      Places.root(IsPerThread ? PathStep::ThreadLocal : PathStep::Global,
                  Functions.numberOf(*Variable),
                  Named.getIdentifier() ? Named.getName() : "");
  return Named.getType()->isReferenceType() ? At.deref() : At;
}

Place Lowering::evaluateCast(const CastExpr &Cast, Place Hint) {
  const Expr *From = Cast.getSubExpr();
  switch (Cast.getCastKind()) {
  case CK_ArrayToPointerDecay:
    return address(Hint, evaluate(From), Cast.getBeginLoc());
  case CK_ToVoid:
    evaluate(From);
    return orNew(Hint);
  case CK_Dynamic:
  case CK_Dependent:
    return evaluateUnknown(Cast, Hint);
  default:
    return evaluate(From, From->isPRValue() ? Hint : Place());
  }
}

Place Lowering::evaluateConditional(const AbstractConditionalOperator &Choice,
                                    Place Hint) {
  if (const auto *Short = dyn_cast<BinaryConditionalOperator>(&Choice)) {
    const Place Common = evaluate(Short->getCommon());
    OpaqueValues[Short->getOpaqueValue()] = Common;
  }
  const bool IsReference = Choice.isGLValue();
  const Place Dest = orNew(IsReference ? Place() : Hint);
  const auto Arm = [&](const Expr *Value) {
    if (IsReference)
      address(Dest, evaluate(Value), Value->getBeginLoc());
    else
      initialise(Dest, Value);
  };
  Build.choose(
      [&](BlockId Yes, BlockId No) { branch(Choice.getCond(), Yes, No); },
      [&] { Arm(Choice.getTrueExpr()); }, [&] { Arm(Choice.getFalseExpr()); });
  return IsReference ? Dest.deref() : Dest;
}

void Lowering::evaluateNew(const CXXNewExpr &New, Place Dest) {
  const FunctionDecl *Allocator = New.getOperatorNew();
  for (const Expr *Placement : New.placement_arguments())
    if (Allocator && Allocator->isReservedGlobalPlacementOperator())
      initialise(Dest, Placement);
    else
      evaluate(Placement);
  if (const std::optional<const Expr *> Size = New.getArraySize())
    evaluate(*Size);
  if (New.hasInitializer())
    initialise(Dest.deref(), New.getInitializer());
}

Place Lowering::evaluateStatements(const StmtExpr &Statements, Place Hint) {
  const Place Dest = orNew(Hint);
  const unsigned First = Build.nextLocal();
  const llvm::SaveAndRestore Scope(LiveLocals, First);
  const CompoundStmt &Body = *Statements.getSubStmt();
  for (const Stmt *Each : Body.body()) {
    if (const auto *Value = dyn_cast<Expr>(Each);
        Value && Each == Body.body_back())
      initialise(Dest, Value);
    else
      lower(Each);
  }
  Build.endScope(First, Statements.getRParenLoc());
  return Dest;
}

} // namespace awaitlint
