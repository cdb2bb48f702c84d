//===--- LowerConstruct.cpp - Objects coming into being -------------------===//

#include "checks/lowering/Lowering.h"
#include "checks/lowering/Thunks.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace awaitlint {

/// The later elements of an array are known only as those of a container are.
static constexpr size_t MaxNamedElements = 16;

Place Lowering::evaluateConstruct(const CXXConstructExpr &Construct,
                                  Place Hint) {
  const Place Dest = orNew(Hint);
  const CXXConstructorDecl *Constructor = Construct.getConstructor();
  const SourceLocation Loc = Construct.getLocation();
  SmallVector<const Expr *> Arguments(Construct.arguments());
  // A move hands over all that is known, however the class writes it.
  if (Constructor->isMoveConstructor() ||
      (Constructor->isCopyConstructor() &&
       Roles.visibilityOf(*Constructor) != Visibility::Visible)) {
    Operand Source = operandOf(Arguments.front());
    Source.IsExpiring = Constructor->isMoveConstructor();
    transfer(Dest, Source, Construct.getBeginLoc());
    return Dest;
  }
  const Exprs Written = Exprs(Arguments).take_until(
      [](const Expr *Each) { return Each->isDefaultArgument(); });
  if (!constructWrapper(Dest, Construct.getType(), Written, Loc))
    callConstructor(Dest, Construct.getType(), Constructor, Arguments, Loc);
  // The program ends with this object, as with a fatal log message.
  if (Constructor->getParent()->isAnyDestructorNoReturn()) {
    leaveLoops(0);
    Build.jump({});
  }
  return Dest;
}

void Lowering::construct(Place Dest, QualType Type, Exprs Arguments,
                         SourceLocation Loc) {
  if (Arguments.size() == 1 && Type->isReferenceType())
    return bind(Dest, Type, Arguments.front());
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (Arguments.size() == 1 &&
      (!Class || declaresSameEntity(Class, classOf(Arguments[0]->getType()))))
    return initialise(Dest, Arguments.front());
  if (constructWrapper(Dest, Type, Arguments, Loc))
    return;
  Class = Class ? Class->getDefinition() : nullptr;
  if (Class && Class->isAggregate())
    return initialiseAggregate(Dest, Type, Arguments, Loc);

  // Without overload resolution, only a constructor with no rival is known.
  SmallVector<const CXXConstructorDecl *> Viable;
  if (Class)
    llvm::copy_if(Class->ctors(), std::back_inserter(Viable),
                  [&](const CXXConstructorDecl *Each) {
                    return !Each->isCopyOrMoveConstructor() &&
                           Each->getMinRequiredArguments() <=
                               Arguments.size() &&
                           Arguments.size() <= Each->getNumParams();
                  });
  callConstructor(Dest, Type, Viable.size() == 1 ? Viable.front() : nullptr,
                  Arguments, Loc);
}

/// Makes \p Dest a wrapper with \p Signature around \p Target, if that takes by
/// reference what the wrapper takes by value, and returns a task.
bool Lowering::forward(Place Dest, QualType Signature, const Expr &Target) {
  const auto *Outer = Signature->getAs<FunctionProtoType>();
  QualType Type = Target.getType();
  if (const CXXRecordDecl *Class = classOf(Type); Class && Class->isLambda())
    Type = callOperatorOf(*Class)->getType();
  const auto *Inner = (Type->isPointerType() ? Type->getPointeeType() : Type)
                          ->getAs<FunctionProtoType>();
  if (!Outer || !Inner || !Roles.taskTraitsOf(Outer->getReturnType()) ||
      llvm::none_of(zip(Outer->param_types(), Inner->param_types()),
                    [](const auto &Both) {
                      return !std::get<0>(Both)->isReferenceType() &&
                             std::get<1>(Both)->isReferenceType();
                    }))
    return false;

  const SourceLocation Loc = Target.getBeginLoc();
  CallSite Site;
  Site.Arguments.emplace_back();
  for (const QualType Param : Outer->param_types())
    Site.Arguments.push_back({.Loc = Loc,
                              .How = Param->isReferenceType()
                                         ? Passing::MutableReference
                                         : Passing::Value,
                              .Type = shapeOf(Param),
                              .Pointee = pointeeStepOf(Param)});
  describeResult(Site, Outer->getReturnType());
  if (const auto *Named = dyn_cast<DeclRefExpr>(Target.IgnoreParenImpCasts());
      Named && isa<FunctionDecl>(Named->getDecl()))
    closure(Dest.content(), cast<FunctionDecl>(Named->getDecl()), Loc);
  else
    initialise(Dest.content(), &Target);
  Build.emit(Loc, event::Closure{Dest, addRoutine(Loc, [&](Function &Thunk) {
                                   lowerForwarder(std::move(Site), Thunk,
                                                  Places);
                                 })});
  return true;
}

/// Makes \p Dest a unique pointer that is a guard, if its \p Deleter unlocks.
bool Lowering::guardByDeleter(Place Dest, QualType Deleter,
                              const Expr &Pointer) {
  const auto Operators = findMembers(
      classOf(Deleter), Context.DeclarationNames.getCXXOperatorName(OO_Call));
  const auto *Release = Operators.size() == 1
                            ? dyn_cast<FunctionDecl>(Operators.front())
                            : nullptr;
  if (!Pointer.getType()->isPointerType() || !Roles.unlocks(Release))
    return false;
  const SourceLocation Loc = Pointer.getBeginLoc();
  CallSite Site = describeCallee(Release);
  Site.Arguments = {{}, {.Type = Shape::Pointer, .Pointee = PathStep::Deref}};
  initialise(Dest.content(), &Pointer);
  Build.emit(Loc,
             event::Own{Dest.content(), addRoutine(Loc, [&](Function &Thunk) {
                          lowerDestructor(std::move(Site), Thunk, Places);
                        })});
  constant(Dest, 1, Loc);
  return true;
}

/// Whether a result with the template \p Arguments takes \p Given for its
/// error.
static bool isError(Classifier &Roles, QualType Given,
                    ArrayRef<QualType> Arguments) {
  if (Arguments.size() < 2 || Roles.roleOf(Arguments[0]) == TypeRole::Status)
    return false;
  return Roles.roleOf(Given) == TypeRole::Status ||
         (Given->isEnumeralType() && !Arguments[0]->isScalarType() &&
          Roles.roleOf(Arguments[0]) == TypeRole::None &&
          Roles.roleOf(Arguments[1]) == TypeRole::Status);
}

bool Lowering::constructWrapper(Place Dest, QualType Type, Exprs Arguments,
                                SourceLocation Loc) {
  const TypeRole Role = Roles.roleOf(Type);
  const SmallVector<QualType> Members = typeArgumentsOf(Type);
  const Expr *First = Arguments.empty() ? nullptr : Arguments.front();
  const QualType FirstType = First ? First->getType() : QualType();
  const TypeRole FirstRole = Roles.roleOf(FirstType);
  const bool IsEmpty =
      !First || FirstType->isNullPtrType() || FirstRole == TypeRole::EmptyTag;
  switch (Role) {
  case TypeRole::Guard:
    constructGuard(Dest, Type, Arguments, Loc);
    return true;
  case TypeRole::ScopeGuard:
    return defer(Dest, Arguments, Loc);
  case TypeRole::Container: {
    // An empty one is often returned in place of an answer.
    const auto *Text =
        First ? dyn_cast<clang::StringLiteral>(First->IgnoreImplicit())
              : nullptr;
    if ((First && !(Text && Text->getLength() == 0)) || !Dest ||
        !Dest.root().name().empty() ||
        !(Dest.isInFrame() || Dest.hasRoot(PathStep::Result)))
      return false;
    constant(Dest, 0, Loc);
    return true;
  }
  case TypeRole::Scalar:
  case TypeRole::Status:
  case TypeRole::Callable:
    if (IsEmpty)
      constant(Dest, 0, Loc);
    else if (Role != TypeRole::Callable || Members.empty() ||
             !forward(Dest, Members.front(), *First))
      initialise(Dest, First);
    return true;
  case TypeRole::Optional:
    if (FirstRole == TypeRole::Optional &&
        (Members.empty() || Roles.roleOf(Members[0]) != TypeRole::Optional)) {
      initialise(Dest, First);
    } else if (IsEmpty || isError(Roles, FirstType, Members)) {
      derive(Dest.element(), Type, Arguments);
      // One that has an error type starts out with a value.
      constant(Dest, !First && Members.size() > 1 ? 1 : 0, Loc);
    } else {
      if (FirstRole == TypeRole::InPlaceTag)
        Arguments = Arguments.drop_front();
      construct(Dest.content(), Members.empty() ? FirstType : Members.front(),
                Arguments, Loc);
      constant(Dest, 1, Loc);
    }
    return true;
  case TypeRole::UniquePointer:
  case TypeRole::SharedPointer:
  case TypeRole::View:
    if (Role != TypeRole::View && Arguments.size() == 2 &&
        defer(pointeeOf({Dest, Type}).field("deleter", 0), Arguments.back(),
              Loc)) {
      evaluate(First);
      return true;
    }
    if (Role == TypeRole::UniquePointer && First && Members.size() == 2 &&
        guardByDeleter(Dest, Members.back(), *First))
      return true;
    if (IsEmpty) {
      constant(Dest, 0, Loc);
    } else if (pointeeStepOf(FirstType) == pointeeStepOf(Type)) {
      initialise(Dest, First);
    } else if (Role == TypeRole::View) {
      view(Dest, Type, operandOf(First), Loc);
    } else {
      Build.emit(Loc, event::Move{pointeeOf({Dest, Type}),
                                  pointeeOf(operandOf(First))});
    }
    derive(Dest, Context.IntTy, Arguments.drop_front(First ? 1 : 0));
    return true;
  case TypeRole::Variant: {
    const auto *Chosen = llvm::find_if(Members, [&](QualType Each) {
      return !First || Context.hasSameUnqualifiedType(Each, FirstType);
    });
    if (Chosen == Members.end())
      return false;
    if (First)
      initialise(Dest.content(), First);
    constant(Dest, Chosen - Members.begin(), Loc);
    return true;
  }
  case TypeRole::Tuple:
    if (Arguments.size() == 1 && FirstRole == TypeRole::Tuple) {
      initialise(Dest, First);
      return true;
    }
    if (Arguments.size() != Members.size())
      return false;
    for (const auto &[Number, Member] : llvm::enumerate(Members))
      construct(Dest.index(Number), Member, Arguments[Number], Loc);
    return true;
  default:
    return false;
  }
}

/// Whether a constructor that the compiler writes for \p Class runs the user's
/// code, or leaves a part whose destructor does.
static bool hasUserParts(const CXXRecordDecl *Class, const Ownership &Owners) {
  if (!Class || !Class->hasDefinition() ||
      Owners.isInSystemHeader(Class->getLocation()))
    return false;
  const auto IsUsers = [&](QualType Type) {
    const CXXRecordDecl *Part = Type->getAsCXXRecordDecl();
    return Part && Part->hasDefinition() &&
           !Owners.isInSystemHeader(Part->getLocation()) &&
           (Part->hasUserDeclaredConstructor() ||
            Part->hasUserDeclaredDestructor() || hasUserParts(Part, Owners));
  };
  return Class->hasInClassInitializer() ||
         llvm::any_of(Class->fields(),
                      [&](const FieldDecl *Field) {
                        return IsUsers(Field->getType());
                      }) ||
         llvm::any_of(Class->bases(), [&](const CXXBaseSpecifier &Base) {
           return IsUsers(Base.getType());
         });
}

void Lowering::callConstructor(Place Dest, QualType Type,
                               const CXXConstructorDecl *Constructor,
                               Exprs Arguments, SourceLocation Loc) {
  if (Constructor && Constructor->isTrivial())
    return own(Dest, Type, Loc);
  CallSite Site = describeCallee(Constructor);
  if (Constructor && Constructor->hasBody() &&
      (Constructor->isDefaulted() || Constructor->isInheritingConstructor()) &&
      !Roles.owners().isOpaque(*Constructor) &&
      hasUserParts(Constructor->getParent(), Roles.owners())) {
    // Its body is where the bases and the members are made.
    Site.Body = Visibility::Visible;
    Site.Callee = Functions.idOf(*Constructor);
  }
  // Only a body can show that an object keeps a reference.
  Site.KeepsArguments = true;
  Site.StartsThread = Roles.roleOf(Type) == TypeRole::Thread;
  const bool IsVisible = Site.Body == Visibility::Visible;
  const bool MayHaveBody = Site.Callee != NoFunction;
  Argument &Object = Site.Arguments.emplace_back();
  if (MayHaveBody) {
    Object.At = Dest;
    Object.How = Passing::MutableReference;
  }
  passAll(Site, Constructor, Arguments);
  if (MayHaveBody || !Arguments.empty())
    emitCall(std::move(Site), IsVisible ? Context.VoidTy : Type, false, Dest,
             Loc);
  own(Dest, Type, Loc);
}

/// Passes this constructor's parameters on to the one that it inherits.
void Lowering::callInherited(const CXXInheritedCtorInitExpr &Init, Place Dest) {
  const SourceLocation Loc = Init.getLocation();
  CallSite Site = describeCallee(Init.getConstructor());
  Site.KeepsArguments = true;
  Site.Arguments.push_back({.At = Dest, .How = Passing::MutableReference});
  for (const ParmVarDecl *Param : Decl.parameters())
    Site.Arguments.push_back(
        pass({placeOfDecl(*Param), Param->getType().getNonReferenceType(),
              !Param->getType()->isLValueReferenceType()},
             Param->getType(), Loc));
  emitCall(std::move(Site), Context.VoidTy, false, {}, Loc);
  own(Dest, Init.getType(), Loc);
}

void Lowering::initialiseAggregate(Place Dest, QualType Type, Exprs Values,
                                   SourceLocation Loc) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (Class && !Class->isAggregate() &&
      constructWrapper(Dest, Type, Values, Loc))
    return;
  if (Type->isScalarType() && Values.empty()) {
    constant(Dest, 0, Loc);
    return;
  }
  if (!Class || !Class->isAggregate() || Class->isUnion()) {
    for (const auto &[Number, Value] : llvm::enumerate(Values)) {
      if (!Value || (!Type->isScalarType() && constantOf(Value)))
        continue;
      if (Number < MaxNamedElements) {
        initialise(Type->isScalarType() ? Dest : Dest.index(Number), Value);
        continue;
      }
      const Place Item = Build.newLocal();
      initialise(Item, Value);
      Build.emit(Loc, event::Store{Dest, Item, /*IsAtFixedPosition=*/true});
      if (!Roles.isAwaitable(Value->getType()))
        Build.endScope(Item.number(), Loc);
    }
    return;
  }
  const size_t Bases = std::min<size_t>(Class->getNumBases(), Values.size());
  for (const Expr *Base : Values.take_front(Bases))
    initialise(Dest, Base);
  const bool IsArray = Roles.roleOf(Type) == TypeRole::Tuple;
  for (const auto &[Field, Value] :
       zip(Class->fields(), Values.drop_front(Bases)))
    if (Value) {
      const llvm::SaveAndRestore This(
          Self, isa<CXXDefaultInitExpr>(Value) ? Dest : Self);
      bind(IsArray ? Dest : fieldOf(Dest, *Field), Field->getType(), Value);
    }
  own(Dest, Type, Loc);
}

void Lowering::own(Place Dest, QualType Type, SourceLocation Loc) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  const CXXDestructorDecl *Destructor =
      Class && Class->hasDefinition() ? Class->getDestructor() : nullptr;
  if (!Destructor || Destructor->isTrivial())
    return;
  if (const FunctionEntry *Entry = Roles.lookup().entryOf({Destructor, Class});
      Entry && Entry->Blocks)
    Build.emit(
        Loc,
        event::Own{Dest, addRoutine(Loc, [&](Function &Thunk) {
                     lowerDestructor(
                         {.Name = Destructor->getNameAsString(),
                          .Entry = Entry,
                          .Arguments = {{.How = Passing::MutableReference}}},
                         Thunk, Places);
                   })});
  else if (Destructor->isUserProvided() &&
           Roles.visibilityOf(*Destructor) != Visibility::Library)
    Build.emit(Loc, event::Own{Dest, Functions.idOf(*Destructor)});
  // No constructor runs that would say this of the parts.
  if (!Class->hasTrivialDefaultConstructor())
    return;
  for (const CXXBaseSpecifier &Base : Class->bases())
    own(Dest, Base.getType(), Loc);
  for (const FieldDecl *Field : Class->fields())
    if (!Class->isUnion())
      own(fieldOf(Dest, *Field), Field->getType(), Loc);
}

/// Makes \p Dest the lambda among \p Arguments, to be run when it ends.
bool Lowering::defer(Place Dest, Exprs Arguments, SourceLocation Loc) {
  for (const Expr *Each : Arguments) {
    const CXXRecordDecl *Class = classOf(Each->getType());
    if (!Class || !Class->isLambda() || Class->isGenericLambda() ||
        !Class->getLambdaCallOperator()->hasBody())
      continue;
    initialise(Dest, Each);
    Build.emit(
        Loc, event::Own{Dest, Functions.idOf(*Class->getLambdaCallOperator())});
    return true;
  }
  return false;
}

Place Lowering::evaluateLambda(const LambdaExpr &Lambda, Place Hint) {
  const Place Dest = orNew(Hint);
  const CXXRecordDecl &Class = *Lambda.getLambdaClass();
  for (const auto &[Capture, Field, Init] :
       zip(Class.captures(), Class.fields(), Lambda.capture_inits()))
    if (Init)
      bind(Dest.field(Capture.capturesVariable()
                          ? Capture.getCapturedVar()->getName()
                          : "this",
                      Field->getFieldIndex()),
           Field->getType(), Init);

  closure(Dest, callOperatorOf(Class), Lambda.getBeginLoc());
  return Dest;
}

void Lowering::closure(Place Dest, const FunctionDecl *Body,
                       SourceLocation Loc) {
  if (Body && Roles.visibilityOf(*Body) == Visibility::Visible)
    Build.emit(Loc, event::Closure{Dest, Functions.idOf(*Body)});
}

} // namespace awaitlint
