//===--- HandleUse.cpp - What a function does with a frame ----------------===//

#include "checks/model/inference/HandleUse.h"
#include "checks/model/Classifier.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace awaitlint {

static constexpr unsigned MaxHolderDepth = 3;
static constexpr unsigned MaxParams = 32;

static bool holdsHandle(const CXXRecordDecl *Class, unsigned Depth) {
  if (isCoroutineHandle(Class))
    return true;
  if (!Class || !Class->hasDefinition() || Depth == MaxHolderDepth)
    return false;
  return llvm::any_of(Class->getDefinition()->fields(),
                      [&](const FieldDecl *Field) {
                        return holdsHandle(classOf(Field->getType()),
                                           Depth + 1);
                      }) ||
         llvm::any_of(Class->bases(), [&](const CXXBaseSpecifier &Base) {
           return holdsHandle(classOf(Base.getType()), Depth);
         });
}

bool holdsHandle(QualType Type) { return holdsHandle(classOf(Type), 0); }

namespace {

class Follower {
public:
  Follower(Classifier &Roles, HandleUses &Callees, const FunctionDecl &Function,
           uint32_t Given)
      : Roles(Roles), Callees(Callees), IsThisGiven((Given & 1) != 0) {
    for (const auto &[Number, Param] :
         llvm::enumerate(Function.parameters().take_front(MaxParams - 1)))
      if ((Given >> (Number + 1) & 1) != 0)
        Holders.insert(Param);
  }

  /// Returns whether \p Next is a value that leads to the frame.
  bool follow(const Stmt *Next);

  /// Follows the handle into the members of the object that is being made.
  void followInitialisers(const CXXConstructorDecl &Constructor);

  HandleUse Use;

private:
  bool followConstruct(const CXXConstructExpr &Construct);
  void noteCommand(const CXXMemberCallExpr &Call);
  bool followChildren(const Stmt &Whole);
  void followIf(const IfStmt &If);
  bool followLambda(const LambdaExpr &Lambda);
  bool followAssignment(const Expr &Target, const Expr &Value);
  bool followCall(const CallExpr &Call);
  bool followHandleMember(const CXXMethodDecl &Member);
  bool followLibrary(const FunctionEntry *Entry,
                     ArrayRef<const Expr *> Carriers);
  bool adopt(const HandleUse &Inner);

  Classifier &Roles;
  HandleUses &Callees;
  bool IsThisGiven;
  llvm::SmallPtrSet<const ValueDecl *, 4> Holders;
  /// More than the presence of a frame decides whether the code here runs.
  bool IsConditional = false;
  /// There, a test for a frame counts as leading to it.
  bool IsInCondition = false;
  unsigned Returns = 0;
};

} // namespace

bool Follower::followChildren(const Stmt &Whole) {
  bool Leads = false;
  for (const Stmt *Child : Whole.children())
    Leads |= follow(Child);
  return Leads;
}

void Follower::followIf(const IfStmt &If) {
  follow(If.getInit());
  follow(If.getConditionVariableDeclStmt());
  const bool WasConditional = IsConditional;
  IsInCondition = true;
  IsConditional |= !follow(If.getCond()) && !If.isConstexpr();
  IsInCondition = false;
  const unsigned Before = Returns;
  follow(If.getThen());
  follow(If.getElse());
  if (Returns == Before)
    IsConditional = WasConditional;
}

/// A lambda runs later, or on another thread.
bool Follower::followLambda(const LambdaExpr &Lambda) {
  bool Leads = false;
  for (const auto &[Capture, Init] :
       llvm::zip(Lambda.captures(), Lambda.capture_inits()))
    if (follow(Init)) {
      Leads = true;
      if (Capture.capturesVariable())
        Holders.insert(Capture.getCapturedVar());
    }
  if (!Leads)
    return false;
  const llvm::SaveAndRestore Count(Returns);
  const HandleUse Outer = std::exchange(Use, {});
  follow(Lambda.getBody());
  const HandleUse Inner = std::exchange(Use, Outer);
  Use.Schedules |= Inner.Resumes || Inner.Schedules;
  Use.IsPassedOn |=
      Inner.IsPassedOn || isa<CoroutineBodyStmt>(Lambda.getBody());
  return true;
}

bool Follower::followAssignment(const Expr &Target, const Expr &Value) {
  const bool Leads = follow(&Value);
  const Expr *Whole = Target.IgnoreParenImpCasts();
  while (isa<MemberExpr>(Whole) && !cast<MemberExpr>(Whole)->isArrow())
    Whole = cast<MemberExpr>(Whole)->getBase()->IgnoreParenImpCasts();
  const auto *Named = dyn_cast<DeclRefExpr>(Whole);
  const auto *Variable = Named ? dyn_cast<VarDecl>(Named->getDecl()) : nullptr;
  if (follow(&Target))
    Use.Releases |= !Leads && holdsHandle(Target.getType());
  else if (Leads && Variable && Variable->hasLocalStorage())
    Holders.insert(Variable);
  else if (Leads)
    (findPromise(classOf(Target.getType())) ? Use.IsStored : Use.Schedules) =
        true;
  return Leads;
}

bool Follower::followHandleMember(const CXXMethodDecl &Member) {
  const StringRef Name = Member.getIdentifier() ? Member.getName() : "";
  Use.Resumes |= Name == "resume" || Member.getOverloadedOperator() == OO_Call;
  Use.AsksIfDone |= Name == "done";
  Use.MayDestroy |= Name == "destroy";
  Use.Destroys |= Name == "destroy" && !IsConditional;
  return Name == "address" ||
         (isa<CXXConversionDecl>(Member) &&
          (IsInCondition || !Member.getReturnType()->isBooleanType()));
}

/// \p Carriers are the arguments that lead to the frame.
bool Follower::followLibrary(const FunctionEntry *Entry,
                             ArrayRef<const Expr *> Carriers) {
  const FunctionRole Role = Entry ? Entry->Role : FunctionRole::None;
  Use.Releases |= Role == FunctionRole::Exchange || Role == FunctionRole::Swap;
  if (Role == FunctionRole::Store)
    for (const Expr *Each : Carriers)
      (findPromise(classOf(Each->getType())) ? Use.IsStored : Use.Schedules) =
          true;
  const bool IsWork =
      Role >= FunctionRole::Operation && Role <= FunctionRole::Detach;
  Use.IsPassedOn |= IsWork && llvm::any_of(Carriers, [](const Expr *Each) {
                      return findPromise(classOf(Each->getType()));
                    });
  Use.Schedules |= IsWork && !Use.IsPassedOn;
  return !IsWork;
}

bool Follower::adopt(const HandleUse &Inner) {
  for (const auto Flag :
       {&HandleUse::Resumes, &HandleUse::Schedules, &HandleUse::Releases,
        &HandleUse::IsStored, &HandleUse::MayDestroy, &HandleUse::AsksIfDone,
        &HandleUse::IsPassedOn, &HandleUse::StartsThread})
    Use.*Flag |= Inner.*Flag;
  Use.Commands.insert_range(Inner.Commands);
  Use.Destroys |= Inner.Destroys && !IsConditional;
  // A queue may loop or wait for room, and still lets the frame go.
  Use.Waits |= Inner.Waits && !Inner.Schedules;
  return Inner.IsReturned;
}

void Follower::followInitialisers(const CXXConstructorDecl &Constructor) {
  for (const CXXCtorInitializer *Init : Constructor.inits())
    IsThisGiven |= follow(Init->getInit());
  Use.IsReturned = IsThisGiven;
}

/// An object that is made from the handle may hold it.
bool Follower::followConstruct(const CXXConstructExpr &Construct) {
  Use.StartsThread |= Roles.roleOf(Construct.getType()) == TypeRole::Thread;
  uint32_t Given = 0;
  for (const auto &[Number, Each] : llvm::enumerate(Construct.arguments()))
    if (follow(Each) && Number + 1 < MaxParams)
      Given |= 2U << Number;
  if (Given != 0 && !Construct.getConstructor()->isCopyOrMoveConstructor())
    if (const std::optional<HandleUse> Inner =
            Callees.of(Construct.getConstructor(), Given))
      adopt(*Inner);
  return Given != 0;
}

void Follower::noteCommand(const CXXMemberCallExpr &Call) {
  const auto *Promise = dyn_cast<CXXMemberCallExpr>(
      Call.getImplicitObjectArgument()->IgnoreParenImpCasts());
  if (Promise && isCoroutineHandle(Promise->getRecordDecl()) &&
      Call.getType()->isVoidType() && Call.getNumArgs() == 0 &&
      follow(Promise->getImplicitObjectArgument()))
    Use.Commands.insert(Call.getMethodDecl());
}

bool Follower::followCall(const CallExpr &Call) {
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&Call);
      Member && Member->getMethodDecl())
    noteCommand(*Member);
  const FunctionDecl *Callee = Call.getDirectCallee();
  const auto *Method = dyn_cast_if_present<CXXMethodDecl>(Callee);
  if (Callee && Callee->getOverloadedOperator() == OO_Equal &&
      isa<CXXOperatorCallExpr>(Call))
    return followAssignment(*Call.getArg(0), *Call.getArg(1));
  SmallVector<const Expr *> Arguments;
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&Call))
    Arguments.push_back(Member->getImplicitObjectArgument());
  else if (!Method || !isa<CXXOperatorCallExpr>(Call))
    Arguments.push_back(nullptr);
  llvm::append_range(Arguments, Call.arguments());

  uint32_t Given = 0;
  SmallVector<const Expr *> Carriers;
  for (const auto &[Number, Each] :
       llvm::enumerate(ArrayRef(Arguments).take_front(MaxParams)))
    if (follow(Each)) {
      Given |= 1U << Number;
      Carriers.push_back(Each);
    }
  const FunctionEntry *Entry =
      Callee ? Roles.lookup().entryOf(signatureOf(Call)) : nullptr;
  Use.Waits |= Entry && Entry->Blocks;
  if (Given == 0)
    return false;
  if (Method && isCoroutineHandle(Method->getParent()))
    return Method->isStatic() || followHandleMember(*Method);
  if (!Entry && Callee)
    Entry = Roles.inference().entryOf(*Callee);
  if (Entry || (Callee && Roles.owners().isOpaque(*Callee)))
    return followLibrary(Entry, Carriers);
  const FunctionDecl *Definition =
      Method && Method->isVirtual() ? nullptr : Callees.bodyOf(Callee);
  if (Definition && !isa<CoroutineBodyStmt>(Definition->getBody()))
    return adopt(*Callees.of(Definition, Given));
  // Only a bare handle has no other use than to be resumed.
  const bool IsBare =
      !Definition && llvm::none_of(Carriers, [](const Expr *Each) {
        const QualType Type = Each->getType();
        return findPromise(
            classOf(Type->isPointerType() ? Type->getPointeeType() : Type));
      });
  (IsBare ? Use.Schedules : Use.IsPassedOn) = true;
  return false;
}

bool Follower::follow(const Stmt *Next) {
  if (!Next)
    return false;
  if (const auto *Named = dyn_cast<DeclRefExpr>(Next))
    return Holders.contains(Named->getDecl());
  if (isa<CXXThisExpr>(Next))
    return IsThisGiven;
  if (const auto *Member = dyn_cast<MemberExpr>(Next))
    return follow(Member->getBase()) && holdsHandle(Member->getType());
  if (const auto *Call = dyn_cast<CallExpr>(Next))
    return followCall(*Call);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(Next))
    return followLambda(*Lambda);
  if (const auto *Binary = dyn_cast<BinaryOperator>(Next)) {
    if (Binary->getOpcode() == BO_Assign)
      return followAssignment(*Binary->getLHS(), *Binary->getRHS());
    const bool Left = follow(Binary->getLHS());
    return follow(Binary->getRHS()) ? Left || !Binary->isLogicalOp()
                                    : Left && !Binary->isLogicalOp();
  }
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Next))
    return followConstruct(*Construct);
  if (isa<Expr>(Next))
    return followChildren(*Next);

  if (const auto *Declarations = dyn_cast<DeclStmt>(Next)) {
    for (const Decl *Each : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each);
          Variable && follow(Variable->getInit()))
        Holders.insert(Variable);
  } else if (const auto *If = dyn_cast<IfStmt>(Next)) {
    followIf(*If);
  } else if (isa<ReturnStmt>(Next)) {
    Use.IsReturned |= followChildren(*Next);
    ++Returns;
  } else {
    const bool Loops = isa<WhileStmt, ForStmt, DoStmt>(Next) &&
                       !Next->getBeginLoc().isMacroID();
    Use.Waits |= Loops;
    const bool WasConditional = IsConditional;
    IsConditional |= Loops || isa<SwitchStmt>(Next);
    followChildren(*Next);
    if (!isa<CompoundStmt>(Next))
      IsConditional = WasConditional;
  }
  return false;
}

const FunctionDecl *HandleUses::bodyOf(const FunctionDecl *Function) {
  const FunctionDecl *Definition = nullptr;
  return Function && Function->getBody(Definition) && Roles.mayRead(*Definition)
             ? Definition
             : nullptr;
}

std::optional<HandleUse> HandleUses::of(const FunctionDecl *Function,
                                        uint32_t Given) {
  Function = bodyOf(Function);
  if (!Function)
    return std::nullopt;
  // A recursive call sees an empty result.
  const auto [Slot, IsNew] = Known.try_emplace({Function, Given});
  if (IsNew) {
    Follower Body(Roles, *this, *Function, Given);
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      Body.followInitialisers(*Constructor);
    Body.follow(Function->getBody());
    Slot->second = Body.Use;
  }
  return Slot->second;
}

} // namespace awaitlint
