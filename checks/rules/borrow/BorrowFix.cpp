//===--- BorrowFix.cpp - Picks the edit that ends a loan ------------------===//

#include "checks/rules/borrow/BorrowFix.h"

namespace awaitlint {

using namespace action;

/// Whether the caller at \p Call passes its own object as parameter \p Number,
/// and can't change that while the work runs.
static bool passesFixedValue(Point Call, unsigned Number, PlaceTable &Places) {
  const Place Object =
      Call.as<Invoke>()->Names->toCaller(Places.root(PathStep::Outer, Number));
  const Trail Made = Call.node().At.last();
  const Function &Caller = Made.function();
  if (!Object.isInFrame() || &Caller != &Call.function())
    return false;
  const Place Root = Object.root();
  if (Root.hasRoot(PathStep::Local) && Root.name().empty())
    return true;
  const Loop *Around = Caller.loopAround(Made.index(), Made.index());
  if (Around &&
      (!Root.hasRoot(PathStep::Local) || Root.number() < Around->FirstLocal))
    return false;
  for (const auto &[Index, Each] : llvm::enumerate(Caller.Events))
    if (!Caller.areInOneStatement(Index, Made.index()) &&
        (Index > Made.index() || Each.as<event::Address>()) &&
        llvm::any_of(Caller.placesIn(Each),
                     [&](Place At) { return At.root() == Root; }))
      return false;
  return true;
}

/// Whether \p Graph may leave a pointer where it outlasts the frame.
static bool storesPointer(const Function &Graph) {
  const auto Outlasts = [](Place Dest) { return !Dest.isInFrame(); };
  return llvm::any_of(Graph.Events, [&](const Event &Each) {
    const auto *Copied = Each.as<event::Copy>();
    const auto *Moved = Each.as<event::Move>();
    const auto *Taken = Each.as<event::Address>();
    return (Copied && Copied->Type == Shape::Pointer &&
            Outlasts(Copied->Dest)) ||
           (Moved && Moved->Type == Shape::Pointer && Outlasts(Moved->Dest)) ||
           (Taken && Outlasts(Taken->Dest));
  });
}

static std::optional<Rewrite> findParameterFix(Core &Facts, Point Call,
                                               unsigned Number) {
  const Flow &Callee = *Call.as<Invoke>()->Callee;
  const Function &Graph = Callee.Graph;
  const std::string &Name = Graph.Params[Number].Name;
  const llvm::ArrayRef<Point> Callers = Facts.callersOf(Callee);
  if (auto Fix = Graph.rewriteAt(RewriteKind::CopyParameter, Graph.Loc, Name)) {
    Fix->IsSafe &=
        !storesPointer(Graph) && llvm::all_of(Callers, [&](Point Each) {
          return passesFixedValue(Each, Number, Facts.places());
        });
    return Fix;
  }

  // Any other caller would have to give up its object too.
  const Trail Made = Call.node().At.last();
  auto Fix = Graph.rewriteAt(RewriteKind::TakeParameter, Graph.Loc, Name);
  if (!Fix || !Made.call() || Number >= Made.call()->Arguments.size() ||
      llvm::any_of(Callers, [&](Point Each) {
        return Each.node().At.last().loc() != Made.loc();
      }))
    return std::nullopt;
  const auto Moved = Made.function().rewriteAt(
      RewriteKind::MoveArgument, Made.call()->Arguments[Number].Loc);
  if (!Moved)
    return std::nullopt;
  llvm::append_range(Fix->Edits, Moved->Edits);
  Fix->Title += ", and move the argument";
  return Fix;
}

std::optional<Rewrite> findBorrowFix(Core &Facts, const CallPath &Birth,
                                     const Loan &Lent, const CallPath &Use) {
  if (Lent.IsClosure) {
    for (Trail Step = Birth.trail(); Step; Step = Step.next())
      if (auto Fix = Step.rewrite(RewriteKind::KeepClosure))
        return Fix;
    return std::nullopt;
  }

  CallPath Above;
  for (CallPath Rest = Use; Rest.inner(); Rest = Rest.inner()) {
    Above = Above ? Above.then(CallPath(Rest.top())) : CallPath(Rest.top());
    const Function &Callee = Rest.inner().top().function();
    if (Callee.IsRoutine || Callee.IsInDependency)
      continue;
    const CallPath Inside = Above.then(CallPath(Rest.inner().top()));
    for (const auto &[Number, Each] : llvm::enumerate(Callee.Params))
      if (Number != 0 && Each.IsReference &&
          Inside.lift(Facts.places().root(PathStep::Outer, Number)) ==
              Lent.Target)
        return findParameterFix(Facts, Rest.top(), Number);
    const Function &Owner = Birth.top().function();
    return Owner.rewriteAt(RewriteKind::CopyCapture, Callee.Loc,
                           Owner.spell(Birth.lift(Lent.Owner).root()));
  }
  return std::nullopt;
}

} // namespace awaitlint
