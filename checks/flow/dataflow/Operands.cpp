//===--- Operands.cpp - The work inside combinators and adapters ----------===//

#include "checks/flow/dataflow/Interpreter.h"

namespace awaitlint {

llvm::SmallVector<Work> Interpreter::operandsOf(const State &S,
                                                const Fact &Task) {
  const Call &Site = *Task.Origin.last().call();
  const std::optional<unsigned> Only = Site.numberOf(Site.Entry->Work);
  const bool IsCombinator = Site.role() != FunctionRole::Adapter &&
                            Site.role() != FunctionRole::Spawn;
  llvm::SmallVector<Work> Operands;
  unsigned Position = 0;
  for (const auto &[Number, Passed] : llvm::enumerate(Site.Arguments)) {
    const bool IsLent = Passed.How != Passing::Value;
    const Place Slot = Task.At.index(Number);
    const Place Whole = IsLent ? S.resolve(Slot.deref()) : Slot;
    Work Operand{Passed.IsRange ? Whole.index(0).element() : Whole,
                 Task.Origin.endingAt(Passed.Loc), Passed.Task, IsLent,
                 Passed.IsRange ? Whole : Place()};
    std::optional<Fact> Inner = S.find(FactKind::Task, Operand.At);
    const bool IsCallable =
        !IsCombinator && Operands.empty() && S.find(FactKind::Closure, Whole);
    if (Only ? Number != *Only : !(Passed.IsAwaitable || Inner || IsCallable))
      continue;
    if (Inner && Inner->Cause && !IsLent && !Passed.IsRange)
      Operand.Site = Inner->Cause;

    // A chain of one operator is one combinator.
    const Call *Made = Inner ? Inner->Origin.last().call() : nullptr;
    if (Made && (Made->role() == FunctionRole::Bundle ||
                 (Made->Entry == Site.Entry && Position == 0 && !IsLent &&
                  Site.Name.starts_with("operator")))) {
      for (Work Each : operandsOf(S, *Inner)) {
        Each.Number = Position++;
        Operands.push_back(Each);
      }
      continue;
    }

    bool IsEnabled = true;
    while (IsCombinator && !Operand.IsLent && Made && !Made->Deadline &&
           Made->role() == FunctionRole::Adapter) {
      const llvm::SmallVector<Work> Wrapped = operandsOf(S, *Inner);
      if (Wrapped.size() != 1)
        break;
      if (const auto Guard = Made->numberOf(Made->Entry->Guard)) {
        const Range Values = S.rangeOf(objectOf(S, *Made, Inner->At, *Guard));
        IsEnabled &= Values.exact() != 0;
        Operand.IsGuarded |= Values.contains(0);
      }
      Operand.At = Wrapped[0].At;
      Operand.Traits = Wrapped[0].Traits;
      Operand.IsLent = Wrapped[0].IsLent;
      Operand.Detaches |= Made->Entry->Losers == LoserFate::Detached;
      Inner = S.find(FactKind::Task, Operand.At);
      Made = Inner ? Inner->Origin.last().call() : nullptr;
    }
    Operand.Number = Position++;
    if (IsEnabled)
      Operands.push_back(Operand);
    for (unsigned Kind = 1; Passed.IsRange && Kind != MaxTasksInRange; ++Kind) {
      Operand.At = Whole.index(Kind).element();
      if (S.find(FactKind::Task, Operand.At))
        Operands.push_back(Operand);
    }
  }
  return Operands;
}

Trial Interpreter::tryAlone(const State &S, const Work &Operand,
                            const Delivery &Result) {
  Trial Tried{Operand, isolate([&] { return run(S, Operand, Result); }), {}};
  Tried.Task = S.find(FactKind::Task, Operand.At);
  count(WorkUse::Raced, Tried.Task);
  if (Tried.Task &&
      Tried.Task->Origin.last().call()->role() == FunctionRole::Operation)
    Tried.Operation = Tried.Task->Origin.last().call();
  Tried.Risks = risksOf(Tried, Result.Dest);
  return Tried;
}

States Interpreter::adapt(State S, const Call &Site, const Work &Inner,
                          const Delivery &Result) {
  if (const std::optional<Fact> Task = S.find(FactKind::Task, Inner.At);
      Task && Task->has(Fact::IsWork) &&
      Site.Entry->Losers == LoserFate::Detached)
    record({.Kind = EffectKind::Detaching, .Where = Task->Origin});
  const Wrapper Wraps = Site.role() == FunctionRole::Spawn && Site.ReportsStatus
                            ? Wrapper::Tuple
                            : Site.Entry->Wraps;
  if (Wraps == Wrapper::None)
    return run(std::move(S), Inner, Result);

  const bool IsOptional = Wraps == Wrapper::Optional;
  const Place Status = IsOptional ? Result.Dest : Result.Dest.index(0);
  Outcomes After = isolate([&] {
    return run(std::move(S), Inner,
               {IsOptional ? Result.Dest.content() : Result.Dest.index(1),
                Result.Holds});
  });
  Out.Does.merge(After.Does);
  if (IsOptional)
    for (State &Each : After.Normal)
      Each.setRange(Status, Range::exactly(1));
  for (State &Each : After.Thrown) {
    Each.forget(Places.root(PathStep::Exception));
    Each.setRange(Status, IsOptional ? Range::exactly(0) : Range::nonZero());
    Each.add({FactKind::Verdict, Status});
    After.Normal.push_back(std::move(Each));
  }
  return std::move(After.Normal);
}

} // namespace awaitlint
