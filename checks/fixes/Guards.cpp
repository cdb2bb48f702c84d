//===--- Guards.cpp - Rewrites that release a lock sooner -----------------===//

#include "checks/fixes/Rewrites.h"
#include "checks/fixes/Snippets.h"

using namespace clang;

namespace awaitlint {

/// How many calls deep the state that some code touches is looked for.
static constexpr unsigned MaxCallDepth = 3;

using Statements = ArrayRef<const Stmt *>;

namespace {

/// What some code names that other tasks can reach.
struct SharedState {
  explicit SharedState(Classifier &Roles) : Roles(Roles) {}

  void add(const Stmt *Code, bool SkipsAwaits, unsigned Depth = 0);

  Classifier &Roles;
  /// The members and the globals.
  llvm::SmallPtrSet<const Decl *, 8> Data;
  /// The references and pointers of the function. Null stands for `this`.
  llvm::SmallPtrSet<const Decl *, 4> Objects;
  bool HasGlobal = false;
  bool CallsOwnCode = false;
  llvm::SmallPtrSet<const Decl *, 8> Callees;
};

} // namespace

/// Whether a variable of \p Type may lead into what a lock guards.
static bool points(QualType Type, Classifier &Roles) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Type->isReferenceType() || Type->isPointerType() ||
         Roles.findWithin(Type, TypeRole::View) ||
         (Class &&
          (Class->isLambda() || findMember(Class, "iterator_category")));
}

void SharedState::add(const Stmt *Code, bool SkipsAwaits, unsigned Depth) {
  walkWritten(Code, [&](const Stmt &Each) {
    const ValueDecl *Named = nullptr;
    if (const auto *Member = dyn_cast<MemberExpr>(&Each))
      Named = Member->getMemberDecl();
    else if (const auto *Reference = dyn_cast<DeclRefExpr>(&Each))
      Named = Reference->getDecl();
    else if (isa<CXXThisExpr>(Each) && Depth == 0)
      Objects.insert(nullptr);
    if (!Named || Roles.owners().isInDependency(Named->getLocation()))
      return !SkipsAwaits || !isa<CoroutineSuspendExpr>(Each);

    const auto *Variable = dyn_cast<VarDecl>(Named);
    if (const auto *Callee = dyn_cast<FunctionDecl>(Named)) {
      CallsOwnCode = true;
      if (Depth < MaxCallDepth && Callees.insert(Callee).second)
        add(Callee->getBody(), /*SkipsAwaits=*/false, Depth + 1);
    } else if (Variable && Variable->hasLocalStorage()) {
      if (Depth == 0 &&
          (points(Variable->getType(), Roles) ||
           Roles.roleOf(Variable->getType()) == TypeRole::SharedPointer))
        Objects.insert(Variable);
    } else if (isa<FieldDecl, VarDecl>(Named) &&
               !Named->getType().isConstQualified()) {
      Data.insert(Named);
      HasGlobal |= Variable != nullptr;
    }
    return true;
  });
}

static bool suspends(const WrittenBody &Body, const Stmt *Statement) {
  bool Found = false;
  walkWritten(Statement, [&](const Stmt &Each) {
    const auto *Awaited = dyn_cast<CoroutineSuspendExpr>(&Each);
    Found |= Awaited && Body.Roles.roleOf(Awaited->getOperand()->getType()) !=
                            TypeRole::Immediate;
    return !Found && !isa<LambdaExpr>(Each);
  });
  return Found;
}

static bool overlap(const llvm::SmallPtrSetImpl<const Decl *> &Left,
                    const llvm::SmallPtrSetImpl<const Decl *> &Right) {
  return llvm::any_of(Left,
                      [&](const Decl *Each) { return Right.contains(Each); });
}

namespace {

/// A guard, the statements that follow it up to a suspension, and the others of
/// its block.
struct GuardedBlock {
  const WrittenBody &Body;
  const DeclStmt &Declared;
  const VarDecl &Guard;
  Statements Section, Rest;

  bool isUsedInRest(const ValueDecl &Variable) const {
    return llvm::any_of(Body.usesOf(Variable), [&](const DeclRefExpr *Use) {
      return !Body.isBefore(Use->getLocation(), Rest.front()->getBeginLoc());
    });
  }
  SharedState stateOf(Statements Code, bool SkipsAwaits = false) const {
    SharedState State(Body.Roles);
    for (const Stmt *Each : Code)
      State.add(Each, SkipsAwaits);
    return State;
  }
  bool restNeedsLock() const;
  bool mayBeEnclosed() const;
  bool unlock(Patch &Edits) const;
};

} // namespace

bool GuardedBlock::restNeedsLock() const {
  const SharedState Mutex = stateOf(&Declared);
  const SharedState Guarded = stateOf(Section);
  const SharedState Later = stateOf(Rest);
  // Other functions may guard more of the mutex's object than this one does.
  const SharedState BetweenAwaits = stateOf(Rest, /*SkipsAwaits=*/true);
  return isUsedInRest(Guard) || overlap(Guarded.Data, Later.Data) ||
         overlap(Mutex.Data, Later.Data) ||
         overlap(Mutex.Objects, BetweenAwaits.Objects) ||
         BetweenAwaits.HasGlobal ||
         llvm::any_of(Later.Objects, [&](const Decl *Each) {
           return Each && !Mutex.Objects.contains(Each) &&
                  (Body.isBefore(Guard.getLocation(), Each->getLocation())
                       ? Body.isBefore(Each->getLocation(),
                                       Rest.front()->getBeginLoc())
                       : Guarded.Objects.contains(Each)) &&
                  points(cast<VarDecl>(Each)->getType(), Body.Roles);
         });
}

/// A block would end the section's variables sooner, and hide its labels.
bool GuardedBlock::mayBeEnclosed() const {
  return llvm::all_of(Section, [&](const Stmt *Each) {
    const auto *Others = dyn_cast<DeclStmt>(Each);
    return Others
               ? llvm::all_of(Others->decls(),
                              [&](const Decl *One) {
                                const auto *Variable = dyn_cast<VarDecl>(One);
                                return Variable &&
                                       !isa<DecompositionDecl>(One) &&
                                       !isUsedInRest(*Variable) &&
                                       !Variable->getType().isDestructedType();
                              })
               : !isa<LabelStmt, SwitchCase>(Each);
  });
}

bool GuardedBlock::unlock(Patch &Edits) const {
  const CXXRecordDecl *Class = classOf(Guard.getType());
  if (!findMethod(Class, "unlock") || Guard.getType().isConstQualified()) {
    const auto *Construct =
        dyn_cast<CXXConstructExpr>(Guard.getInit()->IgnoreImplicit());
    if (!Construct || Guard.getInitStyle() == VarDecl::CInit)
      return false;
    const std::optional<std::string> Type =
        findSnippet({.Kind = FixKind::Guard,
                     .Loc = Guard.getLocation(),
                     .Names = {DeclLookup::nameOf(*Class)},
                     .Arity = Construct->getNumArgs()},
                    Body);
    if (!Type)
      return false;
    Edits.replaceUpTo(Guard.getBeginLoc(), Guard.getLocation(), *Type + " ");
  }
  Edits.addAfter(*Section.back(), Guard.getName() + ".unlock();");
  return true;
}

static void release(const GuardedBlock &Block, std::vector<Rewrite> &Found) {
  const WrittenBody &Body = Block.Body;
  if (Block.Section.empty() || Block.Rest.empty() || Block.restNeedsLock())
    return;
  Patch Edits(Body, RewriteKind::ReleaseGuard);
  Edits.requireNoDirective(
      {Block.Declared.getBeginLoc(), Block.Rest.front()->getBeginLoc()});
  const bool Encloses = Block.mayBeEnclosed();
  if (Encloses)
    Edits.enclose(Block.Declared, *Block.Section.back());
  // A guard that the code locks or unlocks may not hold its mutex by then.
  else if (!Body.usesOf(Block.Guard).empty() || !Block.unlock(Edits))
    return;

  const SharedState Later = Block.stateOf(Block.Rest);
  Edits.Made.IsSafe =
      Later.Objects.empty() && !Later.HasGlobal && !Later.CallsOwnCode;
  std::vector<SourceLocation> Anchors = {Block.Guard.getLocation()};
  const Expr &Init = *Block.Guard.getInit()->IgnoreUnlessSpelledInSource();
  Anchors.push_back(isa<CallExpr>(Init) ? locationOf(Init) : Init.getExprLoc());
  Edits.offer(Anchors,
              (Encloses ? "end the scope of '" : "unlock '") +
                  Block.Guard.getName() + "' before the await",
              Found);
}

void addGuardReleases(const WrittenBody &Body, std::vector<Rewrite> &Found) {
  if (!Body.IsCoroutine)
    return;
  for (const DeclStmt &Declared : Body.all<DeclStmt>()) {
    const auto *Guard = Declared.isSingleDecl()
                            ? dyn_cast<VarDecl>(Declared.getSingleDecl())
                            : nullptr;
    const auto *Block = dyn_cast<CompoundStmt>(Body.parentOf(Declared));
    if (!Block || !Guard || !Guard->hasLocalStorage() || !Guard->hasInit() ||
        Guard->getType()->isReferenceType() ||
        !Body.Roles.isThreadGuard(Guard->getType()))
      continue;
    const Statements After(llvm::find(Block->body(), &Declared) + 1,
                           Block->body_end());
    const Statements Section = After.take_until(
        [&](const Stmt *Each) { return suspends(Body, Each); });
    release({Body, Declared, *Guard, Section, After.drop_front(Section.size())},
            Found);
  }
}

} // namespace awaitlint
