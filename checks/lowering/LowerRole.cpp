//===--- LowerRole.cpp - Library calls that read and change values --------===//

#include "checks/lowering/Lowering.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace awaitlint {

/// Which member of \p Holder the callee's first template argument names.
std::optional<unsigned> Lowering::alternativeOf(const CallView &View,
                                                QualType Holder) {
  const TemplateArgumentList *List =
      View.Callee->getTemplateSpecializationArgs();
  if (!List || List->size() == 0)
    return std::nullopt;
  const TemplateArgument &Wanted = List->get(0);
  if (Wanted.getKind() == TemplateArgument::Integral)
    return Wanted.getAsIntegral().getZExtValue();
  if (Wanted.getKind() == TemplateArgument::Type)
    for (const auto &[Number, Member] :
         llvm::enumerate(typeArgumentsOf(Holder)))
      if (Context.hasSameType(Member, Wanted.getAsType()))
        return Number;
  return std::nullopt;
}

void Lowering::throwUnless(Place At, Relation Holds, int64_t Value,
                           SourceLocation Loc) {
  Build.choose(
      [&](BlockId Yes, BlockId No) { test(At, Holds, Value, Loc, Yes, No); },
      [] {},
      [&] {
        Build.emit(Loc, event::Throw{});
        Build.jump({});
      });
}

/// Gives this thread's object, which goes by the name of its wrapper.
Place Lowering::perThread(const CallView &View, Place Hint) {
  const Expr *Wrapper = View.Arguments.front();
  const auto *Named = dyn_cast_if_present<NamedDecl>(
      Wrapper
          ? Wrapper->getReferencedDeclOfCallee()
          : clang::Decl::castFromDeclContext(View.Callee->getDeclContext()));
  if (!Named)
    Named = View.Callee;
  const Place Object =
      Places.root(PathStep::ThreadLocal, Functions.numberOf(*Named),
                  Named->getNameAsString());
  if (View.Whole->isGLValue())
    return Object;
  return View.Whole->getType()->isPointerType()
             ? address(Hint, Object, View.loc())
             : orNew(Hint);
}

std::optional<Place> Lowering::evaluateAccess(const CallView &View,
                                              Place Hint) {
  const FunctionRole Role = View.role();
  if (Role == FunctionRole::PerThread)
    return perThread(View, Hint);
  const std::optional<unsigned> Number =
      View.Entry ? View.subject() : std::nullopt;
  if (!Number ||
      !((Role >= FunctionRole::Same && Role <= FunctionRole::Clamp) ||
        Role == FunctionRole::StatusSink))
    return std::nullopt;
  const SourceLocation Loc = View.loc();
  const QualType Result = View.Whole->getType();
  SmallVector<const Expr *> Others;
  llvm::copy_if(View.Arguments, std::back_inserter(Others), [&](const Expr *E) {
    return E && E != View.Arguments[*Number];
  });
  const Operand Subject = argumentOf(View, *Number);

  switch (Role) {

  case FunctionRole::Same:
    return Subject.At;
  case FunctionRole::Value:
    if (!Others.empty()) {
      transfer(Hint = orNew(Hint), {Subject.At, Result, Subject.IsExpiring},
               Loc);
      for (const auto &[Position, Other] : llvm::enumerate(Others))
        if (Roles.roleOf(Other->getType()) == TypeRole::StopToken)
          initialise(Hint.index(Position), Other);
        else
          derive(Hint, Context.IntTy, Other);
      return Hint;
    }
    return Subject.At;
  case FunctionRole::Address:
  case FunctionRole::StatusSink: {
    const Place Dest = view(Hint, Result, Subject, Loc);
    derive(Dest, Context.IntTy, Others);
    return Dest;
  }
  case FunctionRole::Content:
    if (View.Entry->Checked)
      throwUnless(Subject.At, Relation::NE, 0, Loc);
    return pointeeOf(Subject);
  case FunctionRole::ContentAddress:
    if (pointeeStepOf(Subject.Type) == PathStep::Deref)
      return Subject.At;
    return address(Hint, pointeeOf(Subject), Loc);
  case FunctionRole::Get:
    if (Roles.roleOf(Subject.Type) == TypeRole::Variant) {
      if (const auto Index = alternativeOf(View, Subject.Type);
          Index && View.Entry->Checked)
        throwUnless(Subject.At, Relation::EQ, *Index, Loc);
      return Subject.At.content();
    }
    if (const auto Index = alternativeOf(View, Subject.Type))
      return Subject.At.index(*Index);
    break;
  case FunctionRole::GetIf:
    if (const auto Index =
            alternativeOf(View, Subject.Type->getPointeeType())) {
      const Place Variant = Subject.At.deref();
      const Place Dest = orNew(Hint);
      Build.choose(
          [&](BlockId Yes, BlockId No) {
            test(Variant, Relation::EQ, *Index, Loc, Yes, No);
          },
          [&] { address(Dest, Variant.content(), Loc); },
          [&] { constant(Dest, 0, Loc); });
      return Dest;
    }
    break;
  case FunctionRole::Element:
    if (Others.empty() && Roles.roleOf(Subject.Type) == TypeRole::Tuple)
      return Subject.At.index(0);
    return pick(Subject, Others.empty() ? nullptr : Others.front(), Loc,
                mayInsert(View) ? event::Lookup::Insertion
                                : event::Lookup::Reference);
  case FunctionRole::Size:
    Hint = orNew(Hint);
    // An array has its size wherever it comes from.
    if (Roles.roleOf(Subject.Type) != TypeRole::Tuple)
      Build.emit(Loc, event::Measure{Hint, Subject.At});
    return Hint;
  case FunctionRole::Clamp: {
    // An entry that names the upper bound is bounded by that alone.
    const Place Dest = Build.newLocal();
    transfer(Dest, {Subject.At, Result}, Loc);
    for (const Expr *Other : Others) {
      const Place Bound = evaluate(Other);
      if (!View.Entry->Object)
        Build.emit(Loc, event::Clamp{Dest, Bound});
    }
    return Dest;
  }
  default:
    break;
  }
  const Place Dest = Build.newLocal();
  Build.emit(Loc, event::Derive{Dest, Subject.At, shapeOf(Result)});
  return Dest;
}

Place Lowering::evaluateMake(const CallView &View, Place Hint) {
  const Place Dest = orNew(Hint);
  const QualType Result = View.Whole->getType();
  const SmallVector<QualType> Members = typeArgumentsOf(Result);
  if (!pointeeStepOf(Result) || Members.empty()) {
    construct(Dest, Result, View.explicitArguments(), View.loc());
    return Dest;
  }
  construct(pointeeOf({Dest, Result}), Members.front(),
            View.explicitArguments(), View.loc());
  if (Roles.roleOf(Result) == TypeRole::SharedPointer)
    Build.emit(View.loc(), event::Allocate{Dest.deref()});
  return constant(Dest, 1, View.loc());
}

void Lowering::store(const Operand &Container, Exprs Values,
                     SourceLocation Loc) {
  const Place Item = Build.newLocal();
  const SmallVector<QualType> Members = typeArgumentsOf(Container.Type);
  if (Values.size() == 1 && !Members.empty()) {
    construct(Item, Members.front(), Values, Loc);
  } else {
    for (const auto &[Number, Value] : llvm::enumerate(Values))
      initialise(Item.index(Number), Value);
  }
  Build.emit(Loc, event::Store{Container.At, Item});
}

static bool isIterator(QualType Type) {
  return findMember(classOf(Type), "difference_type");
}

std::optional<Place> Lowering::evaluateChange(const CallView &View,
                                              Place Hint) {
  const FunctionRole Role = View.role();
  if (Role == FunctionRole::Make)
    return evaluateMake(View, Hint);
  const std::optional<unsigned> Number =
      View.Entry ? View.subject() : std::nullopt;
  if (!Number || Role < FunctionRole::Emplace || Role > FunctionRole::Clear)
    return std::nullopt;
  const SourceLocation Loc = View.loc();
  const Exprs Values = Exprs(View.Arguments)
                           .drop_front(*Number + 1)
                           .take_until([](const Expr *Each) {
                             return Each->isDefaultArgument();
                           });
  const Operand Subject = argumentOf(View, *Number);
  const Operand New{Build.newLocal(), Subject.Type};
  const Place Old = Build.newLocal();

  switch (Role) {
  case FunctionRole::Emplace: {
    const SmallVector<QualType> Members = typeArgumentsOf(Subject.Type);
    Build.emit(Loc, event::Destroy{Subject.At});
    if (!Members.empty())
      construct(Subject.At.content(), Members.front(), Values, Loc);
    constant(Subject.At, 1, Loc);
    return Subject.At.content();
  }
  case FunctionRole::Assign:
  case FunctionRole::Exchange:
    construct(New.At, New.Type, Values.take_front(1), Loc);
    if (Role == FunctionRole::Exchange)
      transfer(Old, {Subject.At, Subject.Type, true}, Loc);
    replace(Subject.At, New, Loc, !Values.empty() && constantOf(Values[0]));
    break;
  case FunctionRole::Swap:
    if (!Values.empty()) {
      const Place Other = evaluate(Values.front());
      Build.emit(Loc, event::Move{Old, Subject.At});
      Build.emit(Loc, event::Move{Subject.At, Other});
      Build.emit(Loc, event::Move{Other, Old});
    }
    break;
  case FunctionRole::Step:
    Build.emit(Loc, event::Copy{Old, Subject.At, Shape::Count});
    step(Subject.At, 0, false, Loc);
    derive(Subject.At, Context.IntTy, Values);
    break;
  case FunctionRole::Store:
    store(Subject, Values, Loc);
    if (const QualType Result = View.Whole->getType();
        View.Whole->isPRValue() && Result->isRecordType())
      leadToElement(Roles.roleOf(Result) == TypeRole::Tuple ? Old.index(0)
                                                            : Old,
                    Result, Subject, Loc);
    if (!View.Whole->isLValue())
      return Old;
    // A string gives itself back, and any other container the new element.
    if (View.Whole != Discarded &&
        classOf(View.Whole->getType()) != classOf(Subject.Type))
      Build.emit(Loc, event::Pick{Old.deref(), Subject.At, /*IsOwned=*/true,
                                  event::Lookup::Reference,
                                  stabilityOf(Subject.Type)});
    return Old.deref();
  case FunctionRole::Resize:
    if (!Values.empty()) {
      const Place Size = evaluate(Values.front());
      Build.emit(Loc, event::Derive{Subject.At, Size, Shape::Scalar});
      Build.emit(Loc, event::Clamp{Subject.At, Size});
    }
    break;
  case FunctionRole::Remove:
    for (const Expr *Each : Values) {
      // An iterator is followed, although it is converted to a constant one.
      const Expr *Written = Each->IgnoreUnlessSpelledInSource();
      if (Each == Values.front() && isa<DeclRefExpr, MemberExpr>(Written) &&
          isIterator(Written->getType()))
        Build.emit(Written->getBeginLoc(),
                   event::Derive{{}, elementBehind(evaluate(Written))});
      else
        derive({}, Context.IntTy, Each);
    }
    Build.emit(Loc, event::Step{Subject.At, -1});
    if (View.Whole->isPRValue() && View.Whole->getType()->isRecordType())
      leadToElement(Old, View.Whole->getType(), Subject, Loc);
    break;
  default:
    Build.emit(Loc, event::Destroy{Subject.At, /*IsReset=*/true});
  }
  return Old;
}

/// The operator() of \p Visitor that is called with an \p Alternative.
static const FunctionDecl *overloadFor(const CXXRecordDecl *Visitor,
                                       QualType Alternative) {
  if (!Visitor)
    return nullptr;
  const ASTContext &Context = Visitor->getASTContext();
  const auto Takes = [&](const FunctionDecl *Overload) {
    return Overload->getNumParams() == 1 && Overload->hasBody() &&
           Context.hasSameUnqualifiedType(
               Overload->getParamDecl(0)->getType().getNonReferenceType(),
               Alternative);
  };
  const FunctionDecl *Generic = nullptr;
  for (const NamedDecl *Member :
       findMembers(Visitor,
                   Visitor->getASTContext().DeclarationNames.getCXXOperatorName(
                       OO_Call))) {
    if (const auto *Template = dyn_cast<FunctionTemplateDecl>(Member)) {
      for (const FunctionDecl *Instance : Template->specializations())
        if (Takes(Instance))
          Generic = Instance;
    } else if (const auto *Plain = dyn_cast<FunctionDecl>(Member);
               Plain && Takes(Plain)) {
      return Plain;
    }
  }
  return Generic;
}

void Lowering::visit(const CallView &View, Place Dest) {
  const SourceLocation Loc = View.loc();
  const Operand Visitor = operandOf(View.Arguments[1]);
  const Operand Variant = operandOf(View.Arguments[2]);
  const BlockId Done = Build.newBlock();
  for (const auto &[Index, Type] :
       llvm::enumerate(typeArgumentsOf(Variant.Type))) {
    const auto Matches = [&](BlockId Yes, BlockId No) {
      test(Variant.At, Relation::EQ, static_cast<int64_t>(Index), Loc, Yes, No);
    };
    const auto Run = [&] {
      const FunctionDecl *Overload = overloadFor(classOf(Visitor.Type), Type);
      CallSite Site = describeCallee(Overload);
      if (!Overload)
        Site.Body = Visibility::Skipped;
      Site.Arguments = {
          pass(Visitor, Context.getLValueReferenceType(Visitor.Type), Loc),
          pass({Variant.At.content(), Type},
               Overload ? Overload->getParamDecl(0)->getType() : Type, Loc)};
      emitCall(std::move(Site), View.Whole->getType(), false, Dest, Loc);
      Build.jump(Done);
    };
    Build.choose(Matches, Run, [] {});
  }
  Build.jump({});
  Build.start(Done);
}

std::optional<Place> Lowering::evaluateRun(const CallView &View, Place Hint) {
  const FunctionRole Role = View.role();
  const SourceLocation Loc = View.loc();
  if (Role == FunctionRole::Visit && View.Arguments.size() == 3 &&
      Roles.roleOf(View.Arguments[2]->getType()) == TypeRole::Variant) {
    visit(View, Hint = orNew(Hint));
    return Hint;
  }
  // A loop that returns a task is a coroutine of its own.
  if (Role != FunctionRole::Invoke &&
      (Role != FunctionRole::Repeat ||
       Roles.isAwaitable(View.Whole->getType())))
    return std::nullopt;
  const std::optional<unsigned> Number = argumentNumber(
      View.Entry->Work, View.Arguments.front(), View.Arguments.size());
  if (!Number)
    return std::nullopt;

  // Only a coroutine has a frame of its own to keep its closure in.
  if (const CXXRecordDecl *Class = classOf(View.Arguments[*Number]->getType());
      Role == FunctionRole::Invoke && View.Entry->Keeps && Class &&
      Class->isLambda() &&
      !isa_and_present<CoroutineBodyStmt>(callOperatorOf(*Class)->getBody()))
    return std::nullopt;
  const Operand Callable = argumentOf(View, *Number);
  CallSite Site = describeCallee(nullptr);
  Site.Body = Visibility::Visible;
  Site.KeepsArguments = View.Entry->Keeps;
  Site.Arguments.push_back(
      pass(Callable, Context.getLValueReferenceType(Callable.Type), Loc));
  if (Role == FunctionRole::Invoke) {
    if (View.Entry->Lends && *Number != 0 && View.Arguments.front())
      Site.Arguments.push_back({.At = argumentOf(View, 0).At.content(),
                                .Loc = Loc,
                                .How = Passing::MutableReference});
    passAll(Site, nullptr, Exprs(View.Arguments).drop_front(*Number + 1));
    return emitCall(std::move(Site), View.Whole->getType(),
                    View.Whole->isGLValue(), Hint, Loc);
  }
  const Place Range = Build.newLocal();
  derive(Range, Context.IntTy,
         View.explicitArguments().take_front(std::max(*Number, 1U) - 1));
  lowerLoopOver(Range, Loc, [&] {
    emitCall(std::move(Site), Context.VoidTy, false, {}, Loc);
  });
  return orNew(Hint);
}

} // namespace awaitlint
