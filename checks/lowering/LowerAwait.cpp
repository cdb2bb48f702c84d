//===--- LowerAwait.cpp - co_await, co_yield and co_return ----------------===//

#include "checks/lowering/KnownTypes.h"
#include "checks/lowering/Lowering.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace awaitlint {

Place Lowering::emitAwait(AwaitSite Point, Place Awaited, const Expr &Whole,
                          Place Hint) {
  const Place Dest = orNew(Hint);
  const QualType Result = Whole.getType();
  Point.IsVoid = Result->isVoidType();
  Point.IsOptional = Roles.roleOf(Result) == TypeRole::Optional;
  if (Whole.isPRValue() || Whole.isXValue())
    Point.Holds = holdingsOf(Dest, Result);
  if (Roles.roleOf(Result) == TypeRole::Tuple)
    for (const QualType Member : typeArgumentsOf(Result))
      Point.Statuses.push_back(Roles.roleOf(Member) == TypeRole::Status);
  Build.emit(
      Whole.getBeginLoc(),
      event::Await{Dest, Awaited, static_cast<unsigned>(Graph.Awaits.size())});
  Graph.Awaits.push_back(std::move(Point));
  return Dest;
}

/// Whether only the awaiter's own members can tell what the await does.
bool Lowering::runsVisibleAwaiter(const CoroutineSuspendExpr &Suspend) {
  if (Suspend.isTypeDependent() || !Suspend.getResumeExpr())
    return false;
  const Expr *Awaited = peel(Suspend.getOperand()->IgnoreImplicit());
  if (Roles.taskTraitsOf(Awaited->getType()))
    return false;
  if (const auto *Written = dyn_cast<CallExpr>(Awaited);
      Written && viewOf(*Written).Entry)
    return false;
  const auto *Resume = dyn_cast<CallExpr>(peel(Suspend.getResumeExpr()));
  return Resume && Resume->getDirectCallee() &&
         Roles.visibilityOf(*Resume->getDirectCallee()) == Visibility::Visible;
}

/// Ends the coroutine if \p Value is one that does. None of its handlers sees a
/// failure.
std::optional<Place> Lowering::evaluateEnding(const Expr *Value, Place Hint) {
  const TypeRole Role = Roles.roleOf(Value->IgnoreImplicit()->getType());
  if (Role != TypeRole::Failure && Role != TypeRole::Result)
    return std::nullopt;
  const bool Returns = Role == TypeRole::Result;
  derive(Returns ? Places.root(PathStep::Result) : Build.newLocal(),
         Value->getType(), Value);
  leaveLoops(0);
  Build.jump(Returns ? Function::Exit : Function::ThrowExit);
  return orNew(Hint);
}

Place Lowering::evaluateAwait(const Expr &Whole, const Expr *Awaited,
                              Place Hint) {
  const auto *Suspend = dyn_cast<CoawaitExpr>(&Whole);
  const llvm::SaveAndRestore Operand(AwaitedCall,
                                     peel(peel(Awaited)->IgnoreImplicit()));
  if (const std::optional<Place> Result = evaluateEnding(Awaited, Hint))
    return *Result;
  AwaitSite Point;
  Point.Task = Roles.taskTraitsOf(Awaited->getType());
  if (Point.Task && Point.Task->Await == TaskAwait::RvalueOnce &&
      !Awaited->IgnoreImplicit()->isLValue() && Whole.getType()->isRecordType())
    Point.Task->Await = TaskAwait::Once;
  Point.Hops = Roles.roleOf(Awaited->getType()) == TypeRole::Hop ||
               (Suspend && Roles.roleOf(Suspend->getCommonExpr()->getType()) ==
                               TypeRole::Hop);
  Point.IsExpiring = AwaitedCall->isXValue();
  Point.IsGroup = Roles.roleOf(Awaited->getType()) == TypeRole::Group;
  Point.MaySuspend = Roles.maySuspend(
      Awaited->getType(),
      Suspend ? Suspend->getCommonExpr()->getType() : QualType());
  if (Awaited->isTypeDependent())
    Point.MaySuspend = isSurelyTask(*AwaitedCall, Roles, Context);
  if (const auto *Written = dyn_cast<CallExpr>(AwaitedCall))
    Point.MaySuspend &= viewOf(*Written).role() != FunctionRole::Immediate;
  if (!Suspend || Point.Hops || !runsVisibleAwaiter(*Suspend))
    return emitAwait(std::move(Point), evaluate(Awaited), Whole,
                     Whole.isPRValue() ? Hint : Place());

  const Place Awaiter = evaluate(Suspend->getCommonExpr());
  OpaqueValues[Suspend->getOpaqueValue()] = Awaiter;
  emitAwait({.MaySuspend = false, .RunsAwaiter = true}, Awaiter, Whole, {});
  Graph.Awaits.back().Holds = {};
  const Place Woken = Build.newLocal();
  Build.choose([&](BlockId Yes,
                   BlockId No) { branch(Suspend->getReadyExpr(), Yes, No); },
               [] {},
               [&] {
                 const auto Wait = [&] {
                   emitAwait(Point, Awaiter, Whole, Woken);
                   Graph.Awaits.back().Holds = {};
                   Graph.Awaits.back().RunsAwaiter = true;
                 };
                 const Expr *Park = Suspend->getSuspendExpr();
                 if (!Park->getType()->isBooleanType()) {
                   evaluate(Park);
                   return Wait();
                 }
                 Build.choose(
                     [&](BlockId Yes, BlockId No) { branch(Park, Yes, No); },
                     Wait, [] {});
               });
  const Place Result = evaluate(Suspend->getResumeExpr(), Hint);
  Build.emit(Whole.getBeginLoc(),
             event::Derive{Result, Woken, shapeOf(Whole.getType())});
  return Result;
}

Place Lowering::evaluateYield(const CoyieldExpr &Yield, Place Hint) {
  const Expr *Yielded = peel(Yield.getOperand()->IgnoreImplicit());
  if (const auto *Promised = dyn_cast<CallExpr>(Yielded);
      Promised && Promised->getNumArgs() == 1)
    Yielded = Promised->getArg(0);
  if (const std::optional<Place> Result = evaluateEnding(Yielded, Hint))
    return *Result;
  derive(Build.newLocal(), Yielded->getType(), Yielded);
  Graph.Yields = true;
  AwaitSite Point;
  Point.IsYield = true;
  Point.MaySuspend = !isSynchronousGenerator(classOf(Decl.getReturnType())) &&
                     Roles.maySuspend(Yield.getOperand()->getType(),
                                      Yield.getCommonExpr()->getType());
  return emitAwait(std::move(Point), {}, Yield, Hint);
}

void Lowering::lowerCoreturn(const CoreturnStmt &Return) {
  const Expr *Value = Return.getOperand();
  const auto *Promised = Return.getPromiseCall()
                             ? dyn_cast<CallExpr>(peel(Return.getPromiseCall()))
                             : nullptr;
  const SmallVector<QualType> Types = typeArgumentsOf(Decl.getReturnType());
  const Place Result = Places.root(PathStep::Result);
  if (Promised && Promised->getNumArgs() == 1) {
    // A promise that takes any type converts it out of sight.
    Value = Promised->getArg(0);
    const bool Converts = Promised->getDirectCallee() && !Types.empty() &&
                          Promised->getDirectCallee()->getPrimaryTemplate();
    construct(Result,
              Converts ? Types.front().getNonReferenceType() : Value->getType(),
              Value, Return.getKeywordLoc());
  } else if (Value) {
    evaluate(Value);
  }
  lowerReturn(nullptr, {}, Return.getKeywordLoc());
}

} // namespace awaitlint
