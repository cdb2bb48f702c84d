//===--- Lowering.cpp - The frame of a function, and what types mean ------===//

#include "checks/lowering/Lowering.h"

using namespace clang;

namespace awaitlint {

/// How many wrappers deep a type is searched for a guard or a permit.
static constexpr unsigned MaxHolderDepth = 3;

Lowering::Lowering(Program &Functions, const FunctionDecl &Decl,
                   Function &Graph)
    : Functions(Functions), Roles(Functions.roles()),
      Places(Functions.places()), Decl(Decl), Context(Decl.getASTContext()),
      Graph(Graph), Build(Graph, Places) {}

void Lowering::run() {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Decl);
  const bool IsLambda = Method && Method->getParent()->isLambda();
  Graph.IsLambda = IsLambda;
  Graph.Name = IsLambda ? "lambda" : Decl.getNameAsString();
  Graph.Loc = Decl.getLocation();
  if (Decl.isTemplateInstantiation() && !IsLambda) {
    llvm::raw_string_ostream OS(Graph.Instance);
    Decl.getNameForDiagnostic(OS, Context.getPrintingPolicy(),
                              /*Qualified=*/true);
  }
  const auto *Prototype = Decl.getType()->getAs<FunctionProtoType>();
  Graph.IsNoexcept =
      Prototype &&
      !isUnresolvedExceptionSpec(Prototype->getExceptionSpecType()) &&
      Prototype->isNothrow();
  Graph.IsMain = Decl.isMain();
  Graph.IsInDependency = Roles.owners().isInDependency(Decl.getLocation());
  describeMembership();
  bindParameters();
  presumeMembers();
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Decl))
    initialiseMembers(*Constructor);

  const Stmt *Body = Decl.getBody();
  if (const auto *Coroutine = dyn_cast<CoroutineBodyStmt>(Body)) {
    Graph.IsCoroutine = true;
    Graph.IsNoexcept = false;
    Graph.Task = Roles.taskTraitsOf(Decl.getReturnType());
    Body = Coroutine->getBody();
    // Clang wraps a function-try-block in a block that has no location.
    if (Body->getEndLoc().isInvalid())
      Body = Coroutine->getBody()->body_front();
    const SmallVector<QualType> Values = typeArgumentsOf(Decl.getReturnType());
    Graph.ReturnsStatus =
        !Values.empty() && Roles.findWithin(Values.front(), TypeRole::Status);
    for (const ParmVarDecl *Param : Decl.parameters()) {
      open(*Param, Variables[Param]);
      // A tag among the parameters asks for a start on another executor.
      if (Roles.roleOf(Param->getType()) == TypeRole::Hop &&
          definitionOf(classOf(Param->getType())) &&
          definitionOf(classOf(Param->getType()))->isEmpty()) {
        Build.emit(
            Param->getLocation(),
            event::Await{{}, {}, static_cast<unsigned>(Graph.Awaits.size())});
        Graph.Awaits.push_back({.IsVoid = true, .Hops = true});
      }
    }
  }
  lower(Body);
  // The parameters end here, even if there is nothing else to.
  Build.emit(Body->getEndLoc(), event::EndScope{});
  Build.finish();
}

/// Whether \p Type is a reference to a constant string or number.
static bool refersToValue(QualType Type, Classifier &Roles) {
  const QualType Value = Type.getNonReferenceType();
  const SmallVector<QualType> Members = typeArgumentsOf(Value);
  return Type->isLValueReferenceType() && Value.isConstQualified() &&
         (Value->isArithmeticType() ||
          (Roles.roleOf(Value) == TypeRole::Container &&
           (Members.empty() || Members.front()->isAnyCharacterType())));
}

void Lowering::bindParameters() {
  Self = Places.root(PathStep::Param, 0).deref();
  Graph.Params.push_back({.IsReference = true, .Points = true});
  for (const ParmVarDecl *Param : Decl.parameters()) {
    const QualType Type = Param->getType();
    Place At = Places.root(PathStep::Param, Graph.Params.size());
    Graph.Params.push_back({Param->getNameAsString(), Type->isReferenceType(),
                            Type->isReferenceType() ||
                                shapeOf(Type) == Shape::Pointer ||
                                Roles.roleOf(Type) == TypeRole::Guard});
    Graph.Params.back().IsValue = refersToValue(Type, Roles);
    if (Type->isReferenceType())
      At = At.deref();
    Variables[Param] = At;
    if (Roles.isThreadGuard(Type))
      Graph.Guards.push_back(At);
    else if (const Place Guard = findHeld(At, Type, TypeRole::Guard))
      Graph.Guards.push_back(Guard);
  }

  const auto *Method = dyn_cast<CXXMethodDecl>(&Decl);
  if (!Method || !Method->getParent()->isLambda())
    return;
  const CXXRecordDecl &Class = *Method->getParent();
  Graph.ClosureParam = Method->isExplicitObjectMemberFunction() ? 1 : 0;
  const Place Closure = Method->isExplicitObjectMemberFunction()
                            ? Variables[Decl.getParamDecl(0)]
                            : Self;
  for (const auto &[Capture, Field] : zip(Class.captures(), Class.fields())) {
    const StringRef Name = Capture.capturesVariable()
                               ? Capture.getCapturedVar()->getName()
                               : "this";
    const Place At = Closure.field(Name, Field->getFieldIndex());
    if (Capture.capturesVariable())
      Variables[Capture.getCapturedVar()] =
          Field->getType()->isReferenceType() ? At.deref() : At;
    else if (Capture.capturesThis())
      Self = Field->getType()->isPointerType() ? At.deref() : At;
  }
}

void Lowering::initialiseMembers(const CXXConstructorDecl &Constructor) {
  for (const CXXCtorInitializer *Init : Constructor.inits()) {
    const unsigned First = Build.nextLocal();
    if (const FieldDecl *Field = Init->getAnyMember())
      bind(fieldOf(Self, *Field), Field->getType(), Init->getInit());
    else
      initialise(Self, Init->getInit());
    Build.endScope(First, Init->getSourceLocation());
  }
}

Shape Lowering::shapeOf(QualType Type) {
  Type = Type.getNonReferenceType();
  if (Type->isPointerType())
    return Shape::Pointer;
  if (Type->isScalarType())
    return Type->isIntegerType() && !Type->isBooleanType() &&
                   !Type->isEnumeralType()
               ? Shape::Count
               : Shape::Scalar;
  const TypeEntry *Entry = Roles.entryOf(Type);
  switch (Entry ? Entry->Role : TypeRole::None) {
  case TypeRole::Scalar:
  case TypeRole::Status:
    return Shape::Scalar;
  case TypeRole::View:
  case TypeRole::SharedPointer:
  case TypeRole::StatusToken:
    return Shape::Pointer;
  case TypeRole::Guard:
  case TypeRole::UniquePointer:
    return Shape::Owner;
  case TypeRole::Task:
    return llvm::is_contained({TaskAwait::Once, TaskAwait::RvalueOnce},
                              Roles.taskTraitsOf(Type)->Await)
               ? Shape::OneShot
               : Shape::Object;
  default:
    return Shape::Object;
  }
}

std::optional<PathStep> Lowering::pointeeStepOf(QualType Type) {
  if (shapeOf(Type) == Shape::Pointer)
    return PathStep::Deref;
  const TypeRole Role = Roles.roleOf(Type);
  if (Role == TypeRole::Optional || Role == TypeRole::UniquePointer)
    return PathStep::Content;
  return std::nullopt;
}

Place Lowering::pointeeOf(const Operand &Pointer) {
  const std::optional<PathStep> Step = pointeeStepOf(Pointer.Type);
  if (!Step)
    return Pointer.At;
  return Step == PathStep::Deref ? Pointer.At.deref() : Pointer.At.content();
}

/// Where a value of \p Type at \p At owns a thread guard or a permit.
Place Lowering::findHeld(Place At, QualType Type, TypeRole Role,
                         unsigned Depth) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || Depth > MaxHolderDepth)
    return {};
  const TypeRole Actual = Roles.roleOf(Type);
  if (Actual == Role)
    return Role != TypeRole::Guard || Roles.isThreadGuard(Type) ? At : Place();
  if (Actual == TypeRole::Optional || Actual == TypeRole::UniquePointer ||
      Actual == TypeRole::Tuple ||
      (Actual == TypeRole::Variant && Role == TypeRole::Permit)) {
    for (const auto &[Number, Member] : llvm::enumerate(typeArgumentsOf(Type)))
      if (const Place Found = findHeld(
              Actual == TypeRole::Tuple ? At.index(Number) : At.content(),
              Member, Role, Depth + 1))
        return Found;
    return {};
  }
  if (Actual != TypeRole::None || !Class->hasDefinition())
    return {};
  for (const FieldDecl *Field : Class->getDefinition()->fields())
    if (Roles.roleOf(Field->getType()) == Role)
      return findHeld(fieldOf(At, *Field), Field->getType(), Role);
  return {};
}

Holdings Lowering::holdingsOf(Place At, QualType Type) {
  return {findHeld(At, Type, TypeRole::Guard),
          findHeld(At, Type, TypeRole::Permit)};
}

Place Lowering::fieldOf(Place Whole, const FieldDecl &Field) {
  return Whole.field(Field.getName(), Functions.numberOf(Field));
}

std::optional<Stability> Lowering::stabilityOf(QualType Type) {
  return Roles.roleOf(Type) == TypeRole::Container
             ? std::optional(Roles.entryOf(Type)->Keeps)
             : std::nullopt;
}

std::optional<unsigned> Lowering::numberType(QualType Type) {
  if (Type.isNull() || Type->isDependentType())
    return std::nullopt;
  Type = Type.getNonReferenceType().getCanonicalType().getUnqualifiedType();
  if (const CXXRecordDecl *Class = Type->getAsCXXRecordDecl())
    Graph.Types.push_back(DeclLookup::lineageOf(*Class));
  else
    Graph.Types.push_back({Type.getAsString()});
  return Graph.Types.size() - 1;
}

} // namespace awaitlint
