//===--- Operands.cpp - The work that a combinator is given ---------------===//

#include "checks/core/resolve/Operands.h"
#include "checks/core/resolve/Calls.h"

namespace awaitlint {

/// The task in \p Holder, if it can be just one.
static std::optional<fact::Task> onlyTask(const Memory &Known, Place Holder) {
  const FactList Held = Known.all<fact::Task>(Holder);
  return Held.size() == 1 ? std::optional(*Held.front().as<fact::Task>())
                          : std::nullopt;
}

static Arguments argumentsOf(FlowWriter &W, const fact::Task &Task,
                             Place Holder) {
  return argumentsOf(W, Task.site(), Task.frameIn(Holder));
}

static void unwrapAdapters(FlowWriter &W, Operand &Work) {
  while (!Work.IsLent && !Work.Range) {
    const std::optional<fact::Task> Task = onlyTask(W.known(), Work.Holder);
    if (!Task || Task->site().Deadline ||
        Task->site().role() != FunctionRole::Adapter)
      return;
    const CallSite &Site = Task->site();
    const Arguments Given = argumentsOf(W, *Task, Work.Holder);
    const Operands Wrapped = operandsOf(W, Task->Origin, Given);
    if (Wrapped.size() != 1)
      return;
    if (const std::optional<unsigned> Guard = Site.numberOf(Site.Entry->Guard))
      Work.Guard = Given[*Guard].Object;
    Work.Holder = Wrapped[0].Holder;
    Work.Traits = Wrapped[0].Traits;
    Work.IsLent = Wrapped[0].IsLent;
    Work.Detaches |= Site.Entry->Losers == LoserFate::Detached;
  }
}

Operands operandsOf(FlowWriter &W, Trail Origin, llvm::ArrayRef<Passed> Given) {
  const Memory &Known = W.known();
  const CallSite &Site = *Origin.last().call();
  const std::optional<unsigned> Only = Site.numberOf(Site.Entry->Work);
  const bool IsCombinator = Site.role() != FunctionRole::Adapter &&
                            Site.role() != FunctionRole::Spawn;
  Operands Found;
  for (const auto &[Number, Each] : llvm::enumerate(Given)) {
    const Argument &Formal = *Each.Formal;
    // The elements of a view are lvalues, whatever the view is.
    const bool IsView = Formal.IsRange && Formal.Role == TypeRole::View;
    const Place Range = IsView           ? Each.Object
                        : Formal.IsRange ? Each.Value
                                         : Place();
    Operand Work{Formal.IsRange ? Range.element() : Each.Value,
                 Origin.endingAt(Formal.Loc), Formal.Task,
                 IsView || Formal.How != Passing::Value, Range};
    const bool IsCallable = (Site.role() == FunctionRole::Bundle ||
                             (!IsCombinator && Found.empty())) &&
                            Known.has<fact::Callable>(Each.Value);
    if (Only ? Number != *Only
             : !(Formal.IsAwaitable || IsCallable ||
                 Known.has<fact::Task>(Work.Holder)))
      continue;
    W.noteNeeded(Each.Value);
    const std::optional<fact::Task> Inner = onlyTask(Known, Work.Holder);
    if (Inner && Inner->PassedAt && !Work.IsLent && !Work.Range)
      Work.Site = Inner->PassedAt;

    // A chain of one operator is one combinator.
    if (Inner && (Inner->site().role() == FunctionRole::Bundle ||
                  (Inner->site().Entry == Site.Entry && Found.empty() &&
                   !Work.IsLent && Site.Name.starts_with("operator")))) {
      Found.append(
          operandsOf(W, Inner->Origin, argumentsOf(W, *Inner, Work.Holder)));
      continue;
    }
    if (IsCombinator)
      unwrapAdapters(W, Work);
    Found.push_back(Work);
  }
  for (const auto &[Number, Each] : llvm::enumerate(Found))
    Each.Number = Number;
  return Found;
}

bool isRefused(FlowWriter &W, const Operand &Work) {
  return W.known().has<fact::Spent>(Work.Holder) && !Work.Guard &&
         Work.Traits && Work.Traits->Await == TaskAwait::Once;
}

Contestant &enterRace(FlowWriter &W, const Operand &Work) {
  const Memory &Known = W.known();
  Contestant &Entered = W.Out.Contestants.emplace_back(Work);
  const FactList Held = Known.all<fact::Task>(Work.Holder);
  for (const Fact &Each : Held) {
    const fact::Task &Task = *Each.as<fact::Task>();
    W.Out.Work.emplace_back(WorkUse::Raced, Task);
    if (!Entered.Made || Task.isRunningWork())
      Entered.Made = Task;
  }
  if (!Held.empty() && llvm::all_of(Held, [](const Fact &Each) {
        return Each.as<fact::Task>()->site().role() == FunctionRole::Operation;
      }))
    Entered.Operation = &Entered.Made->site();

  Places Stoppers;
  llvm::SmallVector<Loan> Loans;
  for (const Fact &Each : Known.facts()) {
    if (Each.is<fact::Stopper>() && Each.Target == Work.Holder)
      Stoppers.push_back(Each.At);
    if (Each.At == Work.Holder || !Each.At.isWithin(Work.Holder))
      continue;
    if (const auto *Task = Each.as<fact::Task>();
        Task && Task->isRunningWork() && Task->Detaches && !Task->IsStoppable &&
        !(Entered.Made && Entered.Made->Runs && Entered.Made->site().Entry))
      Entered.HeldWork = Task->Origin;
    const auto *Pointer = Each.as<fact::Pointer>();
    const bool IsEmptyLambda = Known.has<fact::Callable>(Each.Target) &&
                               Known.pointeesOf(Each.Target).empty();
    if (Pointer && Pointer->IsReference && !IsEmptyLambda &&
        !Each.Target.hasGlobalRoot())
      Loans.push_back({Each.Target, Known.storageOf(Each.Target)});
  }
  Entered.Stopper = Stoppers.size() == 1 ? Stoppers.front() : Place();
  Entered.Loans = W.keep(Loans);
  return Entered;
}

} // namespace awaitlint
