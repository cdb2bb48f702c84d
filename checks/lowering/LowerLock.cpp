//===--- LowerLock.cpp - Mutexes and their guards -------------------------===//
//
// A guard points to its mutex, and holds 1 while it owns the lock.
//
//===----------------------------------------------------------------------===//

#include "checks/lowering/Lowering.h"
#include "checks/lowering/Thunks.h"

using namespace clang;

namespace awaitlint {

void Lowering::setLocked(Place Lock, bool IsGuard, bool Locked,
                         SourceLocation Loc, bool IsTry) {
  Build.emit(Loc, event::Lock{Lock, IsGuard, Locked, IsTry});
  if (IsGuard)
    constant(Lock, Locked ? 1 : 0, Loc);
}

void Lowering::constructGuard(Place Guard, QualType Type, Exprs Arguments,
                              SourceLocation Loc) {
  SmallVector<Place> Mutexes;
  TypeRole Tag = TypeRole::None;
  for (const Expr *Each : Arguments) {
    const TypeRole Role = Roles.roleOf(Each->getType());
    const Operand Value = operandOf(Each);
    if (Role == TypeRole::DeferTag || Role == TypeRole::TryTag ||
        Role == TypeRole::AdoptTag)
      Tag = Role;
    else
      Mutexes.push_back(Value.Type->isPointerType() ? Value.At.deref()
                                                    : Value.At);
  }
  // The guard of an async mutex only shows that it takes charge of that.
  if (!Roles.isThreadGuard(Type)) {
    for (const Place Mutex : Mutexes)
      Build.emit(Loc, event::Derive{Tag == TypeRole::AdoptTag ? Guard : Place(),
                                    Mutex});
    return;
  }
  if (!Mutexes.empty())
    address(Guard, Mutexes.front(), Loc);
  if (Tag == TypeRole::AdoptTag)
    for (const Place Mutex : Mutexes)
      setLocked(Mutex, /*IsGuard=*/false, /*Locked=*/false, Loc);

  const auto Lock = [&] {
    setLocked(Guard, /*IsGuard=*/true, /*Locked=*/true, Loc,
              Tag == TypeRole::TryTag);
  };
  const auto Leave = [&] { constant(Guard, 0, Loc); };
  if (Mutexes.empty() || Tag == TypeRole::DeferTag)
    Leave();
  else if (Tag == TypeRole::AdoptTag &&
           Roles.mayBeAwaited(Arguments.front()->getType()))
    constant(Guard, 1, Loc);
  else if (Tag == TypeRole::TryTag)
    Build.choose([&](BlockId Yes, BlockId No) { Build.jump({Yes, No}); }, Lock,
                 Leave);
  else
    Lock();
}

std::optional<Place> Lowering::evaluateLock(const CallView &View, Place Hint) {
  const FunctionRole Role = View.role();
  if (Role != FunctionRole::Lock && Role != FunctionRole::TryLock &&
      Role != FunctionRole::Unlock && Role != FunctionRole::DisownLock)
    return std::nullopt;
  const SourceLocation Loc = View.loc();
  const Place Dest = orNew(Hint);

  // A free function such as std::lock works on every lock that it is given.
  SmallVector<std::pair<Place, bool>> Locks;
  for (const auto &[Number, Written] : llvm::enumerate(View.Arguments)) {
    if (!Written)
      continue;
    const Operand Value = argumentOf(View, Number);
    const bool IsGuard = Roles.roleOf(Value.Type) == TypeRole::Guard;
    const bool IsGeneric =
        !View.Arguments.front() && View.Callee->getPrimaryTemplate();
    if (IsGuard ? Roles.isThreadGuard(Value.Type)
                : (IsGeneric ? Roles.isThreadMutex(Value.Type)
                             : Number == View.subject()))
      Locks.emplace_back(
          Value.Type->isPointerType() ? Value.At.deref() : Value.At, IsGuard);
    else if (IsGuard && Role != FunctionRole::Lock)
      Build.emit(Loc, event::Derive{{}, Value.At});
  }
  const auto SetAll = [&](bool Locked) {
    for (const auto &[At, IsGuard] : Locks)
      setLocked(At, IsGuard, Locked, Loc, Role == FunctionRole::TryLock);
  };

  const int Success = View.Entry->Success;
  if (Role == FunctionRole::TryLock) {
    Build.choose([&](BlockId Yes, BlockId No) { Build.jump({Yes, No}); },
                 [&] {
                   SetAll(true);
                   constant(Dest, Success, Loc);
                 },
                 [&] {
                   Build.emit(Loc, event::Test{Dest, Relation::NE, Success});
                   if (View.Whole->getType()->isBooleanType())
                     constant(Dest, Success == 0 ? 1 : 0, Loc);
                 });
  } else if (Role == FunctionRole::DisownLock) {
    for (const Place Guard : llvm::make_first_range(Locks)) {
      Build.choose(
          [&](BlockId Yes, BlockId No) {
            test(Guard, Relation::NE, 0, Loc, Yes, No);
          },
          [&] {
            setLocked(Guard, /*IsGuard=*/true, /*Locked=*/false, Loc);
            setLocked(Guard.deref(), /*IsGuard=*/false, /*Locked=*/true, Loc);
          },
          [] {});
      address(Dest, Guard.deref(), Loc);
    }
  } else {
    SetAll(Role == FunctionRole::Lock);
    if (View.Entry->Restores && !Locks.empty()) {
      address(Dest, Locks.front().first, Loc);
      Build.emit(Loc, event::Own{Dest, addRoutine(Loc, [&](Function &Thunk) {
                                   lowerRelock(Thunk, Places);
                                 })});
    } else if (!Locks.empty() && View.Whole->isPRValue() &&
               Roles.isThreadGuard(View.Whole->getType())) {
      // The lock goes to another guard, as in an upgrade.
      address(Dest, Locks.front().first.deref(), Loc);
      setLocked(Dest, /*IsGuard=*/true, /*Locked=*/true, Loc);
    }
    // A lock that returns a status is taken to succeed.
    if (shapeOf(View.Whole->getType()) == Shape::Count)
      constant(Dest, 0, Loc);
  }
  return Dest;
}

} // namespace awaitlint
