//===--- LowerCall.cpp - Calls and their arguments ------------------------===//

#include "checks/lowering/KnownTypes.h"
#include "checks/lowering/Lowering.h"
#include "checks/lowering/Routine.h"

using namespace clang;

namespace awaitlint {

/// The member that stands for what an iterator or the like leads to.
static constexpr llvm::StringLiteral DerefName = "operator*";

/// Whether \p E is a constant that makes a wait a poll, or turns a mode off.
static bool isZero(const Expr &E, const ASTContext &Context) {
  Expr::EvalResult Result;
  if (E.isValueDependent() || !E.EvaluateAsRValue(Result, Context))
    return false;
  if (E.getType()->isIntegerType())
    return Result.Val.isInt() && Result.Val.getInt().isZero();
  return Result.Val.isStruct() && Result.Val.getStructNumFields() == 1 &&
         Result.Val.getStructField(0).isInt() &&
         Result.Val.getStructField(0).getInt().isZero();
}

CallView Lowering::viewOf(const CallExpr &Written) {
  CallView View;
  View.Whole = &Written;
  View.Callee = Written.getDirectCallee();
  const auto *Method = dyn_cast_if_present<CXXMethodDecl>(View.Callee);
  const auto *Member =
      dyn_cast<MemberExpr>(Written.getCallee()->IgnoreParens());
  if (isa<CXXMemberCallExpr>(Written) && Member) {
    View.Arguments.push_back(Member->getBase());
    View.IsArrow = Member->isArrow();
  } else if (!(Method && isa<CXXOperatorCallExpr>(Written) &&
               !Method->isExplicitObjectMemberFunction())) {
    View.Arguments.push_back(nullptr);
  }
  llvm::append_range(View.Arguments, Written.arguments());
  if (!View.Callee)
    return View;

  CallSignature Signature = signatureOf(Written);
  if (const Expr *Object = View.Arguments.front();
      Object && Method->isVirtual() && !(Member && Member->hasQualifier())) {
    Object = Object->IgnoreParenBaseCasts();
    const CXXMethodDecl *Target =
        Object->isTypeDependent()
            ? nullptr
            : Method->getDevirtualizedMethod(Object, /*IsAppleKext=*/false);
    if (!Target)
      if (const CXXRecordDecl *Exact = findExactClass(*Object, Roles))
        Target = Method->getCorrespondingMethodInClass(Exact);
    View.IsDynamic = !Target;
    if (Target)
      Signature.Callee = View.Callee = Target;
  }
  View.Entry = Roles.entryOf(Signature);
  const bool IsVoided =
      (View.role() == FunctionRole::Blocks ||
       View.role() == FunctionRole::NonBlocking) &&
      llvm::any_of(Written.arguments(), [&](const Expr *Each) {
        return (View.role() == FunctionRole::NonBlocking
                    ? Each->getType()->isBooleanType()
                    : View.Entry->Expires || Each->getType()->isRecordType()) &&
               isZero(*Each, Context);
      });
  if (View.role() == FunctionRole::None || IsVoided)
    View.Entry = nullptr;
  if (View.Entry && !View.Entry->Of && Signature.FunctionObject) {
    View.FunctionObject = Signature.FunctionObject;
    View.Arguments.front() = nullptr;
  }
  return View;
}

/// Whether \p E is a call that no model describes, of a function with a body.
bool Lowering::callsVisibleBody(const Expr *E) {
  const auto *Written =
      dyn_cast_if_present<CallExpr>(E ? E->IgnoreImplicit() : nullptr);
  if (!Written || Written->isTypeDependent() || !Written->getDirectCallee() ||
      Roles.visibilityOf(*Written->getDirectCallee()) != Visibility::Visible)
    return false;
  return !viewOf(*Written).Entry;
}

/// Whether a template calls a parameter that is a lambda and gives a task. What
/// goes wrong then is for the caller to mend, who supplies the lambda.
bool Lowering::callsCallersLambda(const CallView &View) {
  const auto *Method = dyn_cast_if_present<CXXMethodDecl>(View.Callee);
  if (!Method || !Method->getParent()->isLambda() ||
      Method->getParent()->isGenericLambda() || !View.Arguments.front() ||
      (Graph.IsCoroutine && !Graph.IsInDependency) ||
      !Roles.taskTraitsOf(Method->getReturnType()))
    return false;
  const Expr *Object = View.Arguments.front()->IgnoreParenImpCasts();
  if (const auto *Forward = dyn_cast<CallExpr>(Object);
      Forward && viewOf(*Forward).role() == FunctionRole::Same)
    Object = Forward->getArg(0);
  return isa_and_present<ParmVarDecl>(Object->getReferencedDeclOfCallee());
}

Operand Lowering::argumentOf(const CallView &View, unsigned Number) {
  const Expr *Written = View.Arguments[Number];
  Operand Value = operandOf(Written);
  if (Number != 0)
    return Value;
  // The role belongs to the class that was written, not to its base.
  const QualType Type = Written->IgnoreParenBaseCasts()->getType();
  if (View.IsArrow && Type->isPointerType())
    return {Value.At.deref(), Type->getPointeeType()};
  Value.Type = Type;
  return Value;
}

CallSite Lowering::describeCallee(const FunctionDecl *Callee) {
  CallSite Site;
  Site.MayThrow = true;
  if (!Callee) {
    Site.Body = Visibility::Hidden;
    return Site;
  }
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (!Method || !Method->getParent()->isLambda())
    Site.Name = Callee->getNameAsString();
  Site.Body = Roles.visibilityOf(*Callee);
  if (Site.Body == Visibility::Visible || Site.Body == Visibility::Hidden)
    Site.Callee = Functions.idOf(*Callee);
  if (const auto *Prototype = Callee->getType()->getAs<FunctionProtoType>())
    Site.MayThrow &=
        !isUnresolvedExceptionSpec(Prototype->getExceptionSpecType()) &&
        !Prototype->isNothrow();
  return Site;
}

/// Pool, AnyExecutor or None.
TypeRole Lowering::executorOf(QualType Type) {
  if (Type->isPointerType())
    Type = Type->getPointeeType();
  if (Roles.findWithin(Type, TypeRole::Pool))
    return TypeRole::Pool;
  return Roles.roleOf(Type) == TypeRole::AnyExecutor ? TypeRole::AnyExecutor
                                                     : TypeRole::None;
}

/// Whether \p Executor is a pool, or one of a pool's loops or executors:
///
///   auto *loop = pool.next_loop();
bool Lowering::comesFromPool(const Expr *Executor) {
  Executor = Executor->IgnoreUnlessSpelledInSource();
  if (executorOf(Executor->getType()) == TypeRole::Pool)
    return true;
  if (const auto *Call = dyn_cast<CallExpr>(Executor);
      Call && viewOf(*Call).role() == FunctionRole::Pool)
    return true;
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(Executor))
    return Member->getImplicitObjectArgument() &&
           executorOf(Member->getImplicitObjectArgument()
                          ->IgnoreParenBaseCasts()
                          ->getType()) == TypeRole::Pool;
  const auto *Named = dyn_cast<DeclRefExpr>(Executor);
  const auto *Variable = Named ? dyn_cast<VarDecl>(Named->getDecl()) : nullptr;
  return Variable && Variable->isLocalVarDecl() && Variable->getInit() &&
         !isa<DeclRefExpr>(
             Variable->getInit()->IgnoreUnlessSpelledInSource()) &&
         comesFromPool(Variable->getInit());
}

Argument Lowering::pass(Operand Value, QualType Parameter, SourceLocation Loc) {
  Argument Passed;
  Passed.At = Value.At;
  Passed.Loc = Loc;
  if (Parameter->isReferenceType()) {
    Passed.How = Parameter.getNonReferenceType().isConstQualified()
                     ? Passing::ConstReference
                     : Passing::MutableReference;
  } else {
    Passed.How = Passing::Value;
    if (!Value.IsExpiring || !Value.At || Value.At.parent() ||
        !Value.At.hasRoot(PathStep::Local) || !Value.At.name().empty())
      transfer(Passed.At = Build.newLocal(), Value, Loc);
  }
  Passed.Type = shapeOf(Value.Type);
  Passed.Pointee = pointeeStepOf(Value.Type);
  Passed.IsPointeeConst = Value.Type->isPointerType() &&
                          Value.Type->getPointeeType().isConstQualified();

  QualType Work = Value.Type;
  const TypeRole Role = Roles.roleOf(Work);
  const auto Members = typeArgumentsOf(Work);
  if ((Role == TypeRole::Container || Role == TypeRole::View) &&
      !Members.empty() && Roles.isAwaitable(Members.front())) {
    Passed.IsRange = true;
    Work = Members.front();
  }
  Passed.Task = Roles.taskTraitsOf(Work);
  Passed.IsAwaitable = Roles.isAwaitable(Work);
  Passed.Role = Role;
  Passed.Keeps = stabilityOf(Value.Type);
  if (!Passed.IsAwaitable)
    Passed.Executor = executorOf(Value.Type);
  Passed.Retains = Role == TypeRole::Group && Roles.entryOf(Work)->Retains;
  return Passed;
}

void Lowering::passAll(CallSite &Site, const FunctionDecl *Callee,
                       Exprs Arguments) {
  for (const auto &[Number, Written] : llvm::enumerate(Arguments)) {
    Operand Value = operandOf(Written);
    const auto Is = [&](ArgumentRef Ref) {
      return Ref &&
             argumentNumber(Ref, true, Arguments.size() + 1) == Number + 1;
    };
    const bool IsBorrowed = Site.Entry &&
                            Site.role() != FunctionRole::Operation &&
                            Is(Site.Entry->Borrows) &&
                            (Is(Site.Entry->Work) ||
                             Roles.roleOf(Value.Type) == TypeRole::Container);
    if (Site.Entry && Site.Entry->Consumes && Roles.isAwaitable(Value.Type))
      Value.IsExpiring |= !Value.Type.isConstQualified();
    QualType Parameter = Written->isLValue()
                             ? Context.getLValueReferenceType(Value.Type)
                             : Value.Type;
    if (Callee && Number < Callee->getNumParams())
      Parameter = Callee->getParamDecl(Number)->getType();
    // A library takes what expires, and keeps its own copy of a view.
    // A chain has its own copy of its callable and of what it lends, too.
    if (Site.Entry && !IsBorrowed &&
        (Value.IsExpiring || shapeOf(Value.Type) == Shape::Pointer ||
         Site.role() == FunctionRole::Invoke ||
         (Site.role() == FunctionRole::Chain &&
          (Site.Entry->Lends || Is(Site.Entry->Work)))))
      Parameter = Value.Type;
    if (Site.Body == Visibility::Library && !Site.Entry &&
        Parameter->isRValueReferenceType() && Value.IsExpiring &&
        Value.Type->isRecordType() && !Value.Type.isConstQualified() &&
        isa<CallExpr>(Written->IgnoreParenImpCasts()))
      Parameter = Value.Type;
    Site.Arguments.push_back(pass(Value, Parameter, Written->getBeginLoc()));
    Site.Arguments.back().IsBorrowed = IsBorrowed;
    // A conversion to an executor of any kind leaves it the pool that it was.
    if (TypeRole &Executor = Site.Arguments.back().Executor;
        (Executor == TypeRole::AnyExecutor ||
         (Site.Entry && Site.Entry->Hops)) &&
        comesFromPool(Written))
      Executor = TypeRole::Pool;
  }
}

/// Reads what the arguments and the result say of cancellation and failure.
void Lowering::describeTokens(CallSite &Site, const CallView &View) {
  Site.ReportsStatus =
      Roles.findWithin(View.Whole->getType(), TypeRole::Status) &&
      Roles.findWithin(View.Whole->getType(), TypeRole::Tuple);
  for (const auto &[Number, Written] : llvm::enumerate(View.Arguments)) {
    if (!Written || Number == 0 || Written->isDefaultArgument() ||
        Roles.isAwaitable(Written->getType()))
      continue;
    const QualType Type = Written->getType();
    if (const auto *Token = Roles.findWithin(Type, TypeRole::DeadlineToken))
      Site.Deadline = Token;
    if (Roles.findWithin(Type, TypeRole::StatusToken)) {
      Site.StatusSink = Number;
      Site.ReportsStatus = true;
    }
  }
  const DeclLookup &Lookup = Roles.lookup();
  const std::string &Code =
      Site.Deadline ? Site.Deadline->Code : Site.Entry->Code;
  const std::string &Throws =
      Site.Deadline ? Site.Deadline->Throws : Site.Entry->Throws;
  if (!Code.empty())
    if (const auto *Constant =
            dyn_cast_if_present<EnumConstantDecl>(Lookup.findDecl(Code)))
      Site.CancelCode = Constant->getInitVal().tryExtValue();
  if (!Throws.empty())
    if (const auto *Class =
            dyn_cast_if_present<CXXRecordDecl>(Lookup.findDecl(Throws)))
      Site.ExpiryType = DeclLookup::lineageOf(*Class);
}

void Lowering::describeResult(CallSite &Site, QualType Result) {
  Site.Task = Roles.taskTraitsOf(Result);
  Site.IsAwaitable |= Roles.isAwaitable(Result);
  Site.IsInert = Site.Task ? Roles.isInert(Result)
                           : Site.Entry && Roles.isAwaitable(Result);
  if (Site.Entry && Site.Entry->IsInert && Site.Task) {
    Site.Task->Start = TaskStart::Lazy;
    Site.IsInert = true;
  }
  // Whatever a spawn gives back may be how its task is joined.
  if (Site.role() == FunctionRole::Spawn &&
      Site.Entry->Start == TaskStart::Eager && !Site.Task && classOf(Result) &&
      !Roles.entryOf(Result))
    Site.Task = {TaskStart::Eager, TaskAwait::Repeatable,
                 holdsHandle(Result) && Result.isDestructedType()
                     ? TaskDrop::Cancels
                     : TaskDrop::Detaches};
  if (!Site.Task)
    return;
  const SmallVector<QualType> Values = typeArgumentsOf(Result);
  const TypeRole Role =
      Values.empty() ? TypeRole::None : Roles.roleOf(Values.front());
  Site.RequestsLock =
      Site.Task->Start == TaskStart::Eager &&
      (Role == TypeRole::Permit ||
       (Role == TypeRole::Guard && !Roles.isThreadGuard(Values.front())));
  if (const CXXRecordDecl &Class = *classOf(Result);
      Site.Unknown.Why == Gap::None && !Site.Task->Entry &&
      Roles.inference().isPartial(Class))
    Site.Unknown = {Gap::TaskType, DeclLookup::nameOf(Class)};
}

/// Whether a body turns up in another file is known only when that is linked.
Gap Lowering::findGap(const CallSite &Site, const CallView &View) {
  if (!View.Callee || Site.Entry || Site.Body == Visibility::Visible)
    return {};
  const auto IsWork = [&](const Expr *Each) {
    return !Each->isDefaultArgument() &&
           (Roles.taskTraitsOf(Each->getType()) ||
            classifyArgument(*Each) == Runnable::Coroutine);
  };
  const NamedDecl *Named = View.Callee;
  if (const VarDecl *Object =
          signatureOf(*cast<CallExpr>(View.Whole)).FunctionObject)
    Named = Object;
  if (llvm::any_of(View.explicitArguments(), IsWork))
    return {Gap::GivenWork, DeclLookup::nameOf(*Named)};
  if (View.IsDynamic && Site.Body == Visibility::Hidden &&
      Roles.isAwaitable(View.Whole->getType()))
    return {Gap::Virtual, DeclLookup::nameOf(*Named)};
  // A task's own member may start it.
  const Expr *Object = View.Arguments.front();
  return Site.Body == Visibility::Hidden && Object &&
                 Roles.isInert(Object->getType())
             ? Gap{Gap::GivenWork, DeclLookup::nameOf(*Named)}
             : Gap();
}

Place Lowering::emitCall(CallSite Site, QualType Result, bool IsReference,
                         Place Hint, SourceLocation Loc) {
  const Place Dest = orNew(IsReference ? Place() : Hint);
  if (!IsReference) {
    describeResult(Site, Result);
    Site.Holds = holdingsOf(Dest, Result);
  }
  Build.emit(Loc, event::Call{Result->isVoidType() ? Place() : Dest,
                              IsReference ? Shape::Pointer : shapeOf(Result),
                              static_cast<unsigned>(Graph.Calls.size())});
  Graph.Calls.push_back(std::move(Site));
  return IsReference ? Dest.deref() : Dest;
}

/// Gives a meaning to an unread member that takes no arguments.
std::optional<Place> Lowering::evaluateGetter(const CallView &View,
                                              Place Hint) {
  const auto *Method = dyn_cast_if_present<CXXMethodDecl>(View.Callee);
  if (!Method || View.Entry || View.Arguments.size() != 1 ||
      !View.Arguments.front() ||
      (!View.IsDynamic && Roles.visibilityOf(*Method) == Visibility::Visible))
    return std::nullopt;
  const QualType Result = View.Whole->getType();
  if (View.Whole->isPRValue() && Method->isConst() &&
      shapeOf(Result) == Shape::Count &&
      Roles.roleOf(View.Arguments[0]->getType()) == TypeRole::Group) {
    const Place Dest = orNew(Hint);
    Build.emit(View.loc(), event::Measure{Dest, argumentOf(View, 0).At});
    return Dest;
  }
  // It gives the same object each time, as a field would.
  const QualType Object =
      View.Whole->isLValue() ? Result : Result->getPointeeType();
  const bool IsDeref = Method->getOverloadedOperator() == OO_Star ||
                       Method->getOverloadedOperator() == OO_Arrow;
  if (Object.isNull() || !Object->isRecordType() || Roles.isAwaitable(Object))
    return std::nullopt;
  const Place Field = argumentOf(View, 0).At.field(
      IsDeref ? DerefName.str() : Method->getNameAsString() + "()",
      IsDeref ? 0 : Functions.numberOf(*Method->getParent()));
  return View.Whole->isLValue() ? Field.deref() : Field;
}

Place Lowering::elementBehind(Place Iterator) {
  return Iterator.field(DerefName, 0).deref();
}

void Lowering::leadToElement(Place Iterator, QualType Type,
                             const Operand &Container, SourceLocation Loc) {
  Build.emit(Loc,
             event::Pick{Type->isPointerType() ? Iterator.deref()
                                               : elementBehind(Iterator),
                         Container.At, /*IsOwned=*/true,
                         event::Lookup::Iterator, stabilityOf(Container.Type)});
}

/// The container that \p E is, or that it leads into as an iterator or a view.
const Expr *Lowering::containerBehind(const Expr *E) {
  E = peel(E->IgnoreUnlessSpelledInSource());
  if (stabilityOf(E->getType()))
    return E->isLValue() ? E : nullptr;
  const auto *Written = dyn_cast<CallExpr>(E);
  const CallView View = Written ? viewOf(*Written) : CallView();
  return View.role() == FunctionRole::Iterator && View.subject()
             ? containerBehind(View.Arguments[*View.subject()])
             : nullptr;
}

Place Lowering::evaluateCall(const CallExpr &Written, Place Hint) {
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Written);
      Operator && Operator->isAssignmentOp() &&
      Operator->getOperator() != OO_Equal)
    awaitFirst(Operator->getArg(1));
  if (Written.isTypeDependent())
    return evaluateUnknown(Written, Hint);
  if (Written.isUnevaluatedBuiltinCall(Context))
    return orNew(Hint);
  CallView View = viewOf(Written);
  for (const auto Attempt :
       {&Lowering::evaluateLock, &Lowering::evaluateAccess,
        &Lowering::evaluateChange, &Lowering::evaluateRun,
        &Lowering::evaluateOverload, &Lowering::evaluateGetter})
    if (const std::optional<Place> Result = (this->*Attempt)(View, Hint))
      return *Result;

  if (Written.isPRValue() &&
      Roles.roleOf(Written.getType()) == TypeRole::ScopeGuard &&
      defer(Hint = orNew(Hint), View.explicitArguments(), View.loc()))
    return Hint;

  CallSite Site = describeCallee(View.Callee);
  if (View.FunctionObject)
    Site.Name = View.FunctionObject->getNameAsString();
  // Some work becomes awaitable only in the hands of a promise.
  Site.IsAwaitable =
      &Written == AwaitedCall ||
      (View.role() >= FunctionRole::Operation &&
       View.role() <= FunctionRole::Adapter && classOf(Written.getType()) &&
       !Roles.entryOf(Written.getType()));
  Site.KeepsArguments = View.Entry ? View.role() != FunctionRole::Operation &&
                                         View.role() != FunctionRole::Call
                                   : Site.Body == Visibility::Library;
  Site.Entry = View.Entry;
  if (View.Entry) {
    Site.Body = Visibility::Library;
    Site.Callee = NoFunction;
    describeTokens(Site, View);
    if (const std::optional<unsigned> Pool = View.subject();
        Pool && View.Entry->Takes == Unit::Permit)
      Site.HasOnePermit = hasOnePermit(View.Arguments[*Pool]);
    if (const ArgumentRef Limit = View.Entry->Limit)
      if (const std::optional<unsigned> Number = argumentNumber(
              Limit, View.Arguments.front(), View.Arguments.size()))
        Site.HasOnePermit = constantOf(View.Arguments[*Number]) == 1;
  } else if (View.IsDynamic && Site.Body != Visibility::Library) {
    Site.Body = Visibility::Hidden;
    Site.Callee = NoFunction;
  } else if (callsCallersLambda(View)) {
    Site.Callee = NoFunction;
  }

  Argument Object;
  if (const Expr *Base = View.Arguments.front()) {
    Operand Value = argumentOf(View, 0);
    // A continuation takes over the task before it, even an lvalue.
    if (View.Entry && View.Entry->After.From == ArgumentRef::This &&
        !Value.IsExpiring) {
      const Place Taken = Build.newLocal();
      Build.emit(Base->getBeginLoc(),
                 event::Move{Taken, Value.At, shapeOf(Value.Type)});
      Value = {Taken, Value.Type, true};
    }
    if (View.Entry && View.Entry->Consumes && Roles.isAwaitable(Value.Type))
      Value.IsExpiring = true;
    const auto *Method = dyn_cast_if_present<CXXMethodDecl>(View.Callee);
    // An operation that starts at once on a temporary is meant to outlive it.
    const std::optional<TaskTraits> Made =
        Roles.taskTraitsOf(Written.getType());
    const bool IsTaken = Value.IsExpiring && View.Entry &&
                         !View.Entry->Expires &&
                         View.role() != FunctionRole::NoEffect &&
                         (View.role() != FunctionRole::Operation ||
                          (Made && Made->Start == TaskStart::Eager));
    const QualType Type = Method && Method->isConst()
                              ? Value.Type.withConst()
                              : Value.Type.getUnqualifiedType();
    Object = pass(Value, IsTaken ? Type : Context.getLValueReferenceType(Type),
                  Base->getBeginLoc());
    Object.Pointee.reset();
    Site.Offloads = signatureOf(Written).Runs == Runnable::Callable &&
                    Roles.ownsThreads(classOf(Value.Type));
    Site.Closes = View.Arguments.size() == 1 && !Site.Name.empty() &&
                  Roles.isAwaitable(Written.getType()) &&
                  Roles.closerOf(Value.Type) == Site.Name;
  } else if (!View.Callee) {
    const Operand Pointer = operandOf(Written.getCallee());
    Object = pass(Pointer, Context.getLValueReferenceType(Pointer.Type),
                  Written.getBeginLoc());
    Site.Body = Visibility::Visible;
  }
  Site.Arguments.push_back(Object);
  // To a model, the last argument is the last that was written.
  passAll(Site, View.Callee,
          View.explicitArguments().take_until([&](const Expr *Each) {
            return View.Entry && Each->isDefaultArgument();
          }));
  // However it is wrapped, the token points to the status.
  if (Site.StatusSink != 0)
    Site.Arguments[Site.StatusSink].Pointee = PathStep::Deref;
  Site.Unknown = findGap(Site, View);
  if (View.Entry && needsRoutine(*View.Entry)) {
    Site.Task = Roles.taskTraitsOf(Written.getType());
    Site.Callee = addRoutine(View.loc(), [&](Function &Routine) {
      lowerRoutine(Site, Routine, Places);
    });
    Site.Body = Visibility::Visible;
    Site.Entry = nullptr;
  }
  const bool Iterates = View.role() == FunctionRole::Iterator && Object.At;
  if (View.role() == FunctionRole::Iterator)
    Site.Entry = nullptr;
  const bool MayThrow = Site.MayThrow;
  const Place Result = emitCall(std::move(Site), Written.getType(),
                                Written.isGLValue(), Hint, View.loc());
  if (Iterates)
    leadToElement(
        Roles.roleOf(Written.getType()) == TypeRole::Tuple ? Result.index(0)
                                                           : Result,
        Written.getType(),
        {Object.At, View.Arguments.front()->IgnoreParenBaseCasts()->getType()},
        View.loc());
  else if (const Expr *Searched = View.role() == FunctionRole::Iterator
                                      ? containerBehind(&Written)
                                      : nullptr)
    leadToElement(Result, Written.getType(), operandOf(Searched), View.loc());
  if (View.Callee && View.Callee->isNoReturn()) {
    if (MayThrow && !View.Callee->isExternC())
      Build.emit(View.loc(), event::Throw{});
    leaveLoops(0);
    Build.jump({});
  }
  return Result;
}

/// Lowers what the model and the language leave open, as in a template: it may
/// do anything to its parts.
Place Lowering::evaluateUnknown(const Expr &E, Place Hint) {
  CallSite Site = describeCallee(nullptr);
  const bool IsOpen = E.getType().isNull() || E.isTypeDependent();
  Site.Body = IsOpen ? Visibility::Skipped : Visibility::Library;
  Site.MayThrow = false;
  Site.Arguments.emplace_back();
  for (const Stmt *Child : E.children())
    if (const auto *Part = dyn_cast_if_present<Expr>(Child);
        Part && !Part->getType().isNull()) {
      Argument &Passed = Site.Arguments.emplace_back();
      Passed.At = evaluate(Part);
      Passed.Loc = Part->getBeginLoc();
      if (IsOpen)
        Passed.How = Passing::MutableReference;
    }
  const QualType Type =
      E.getType().isNull() ? Context.DependentTy : E.getType();
  return emitCall(std::move(Site), Type, false, Hint, E.getBeginLoc());
}

} // namespace awaitlint
