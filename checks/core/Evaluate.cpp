//===--- Evaluate.cpp - What an action does to scalars --------------------===//

#include "checks/core/Evaluate.h"

namespace awaitlint {

using namespace action;

ActionKinds scalarActions() {
  return kindsOf<Test, Assign, Copy, Move, Address, Derive, Measure, Clamp,
                 Step, Store, End, Forget, External, Apply, Operation, Wait>();
}

void forgetShared(const Flow &In, Scalars &Known) {
  Known.erase([&](Place At) {
    return !At.hasRoot(PathStep::Result) &&
           (!At.isInFrame() || In.isExposed(At));
  });
}

static Range someItems() { return Range::exactly(0).stepped(1); }

namespace {

struct Evaluator {
  const Point Here;
  Scalars &Known;
  const Flags Trust;
  bool GoesOn = true;

  /// Gives \p Dest a value that is unknown, and comes from \p Source.
  void derive(Place Dest, Place Source) {
    const Clue Tells = Known.clueIn(Source);
    Known.assign(Dest, {});
    if (Tells != Clue::None)
      Known.setClue(Dest, Clue::Unclear);
  }

  void copy(Place Dest, Place Source,
            llvm::function_ref<bool(Place)> IsCopied) {
    const llvm::SmallVector<Scalars::Entry> Before(Known.entries());
    Known.eraseWithin(Dest);
    for (Scalars::Entry Each : Before) {
      if (Each.Minus)
        continue;
      if (Each.At.isWithin(Source) && IsCopied(Each.At)) {
        Each.At = Each.At.rebase(Source, Dest);
        Known.set(Each);
      } else if (Each.Tells == Clue::Unclear && Source.isWithin(Each.At)) {
        Known.setClue(Dest, Clue::Unclear);
      }
    }
  }

  void change(Place Object) {
    Known.erase([&](Place At) {
      return Trust == Flags::Stay ? At == Object : At.isWithin(Object);
    });
  }

  void operator()(const Test &A) {
    const auto IsUnclear = [&](Place Side) {
      return Known.clueIn(Side) == Clue::Unclear;
    };
    GoesOn = !IsUnclear(A.Left) && !IsUnclear(A.Right) && Known.assume(A);
  }
  void operator()(const Raise &A) {
    if (A.IsFromCallee)
      return;
    if (A.Why != Evidence::Explicit)
      Known.erase([](Place At) { return At.hasRoot(PathStep::Exception); });
    Known.Thrown = A.Lineage;
  }
  void operator()(const Catch &A) {
    GoesOn = !Known.Thrown ||
             llvm::is_contained(*Known.Thrown, *A.Type) == A.Matches;
    if (A.Matches)
      Known.Thrown = nullptr;
  }
  void operator()(const Assign &A) {
    Known.assign(A.Dest, Range::exactly(A.Value));
  }
  // What a pointer leads to is shared, and the content of a variant is no part
  // of its index.
  void operator()(const Copy &A) {
    const bool HasParts = A.Type == Shape::Object || A.Type == Shape::OneShot;
    copy(A.Dest, A.Source, [&](Place At) {
      return HasParts ? At.derefs() == A.Source.derefs() : At == A.Source;
    });
  }
  void operator()(const Move &A) {
    copy(A.Dest, A.Source, [](Place) { return true; });
    if (A.Type == Shape::Scalar || A.Type == Shape::Count)
      return;
    Known.eraseWithin(A.Source);
    if (A.Type == Shape::Owner || A.Type == Shape::Pointer)
      Known.assign(A.Source, Range::exactly(0));
  }
  // After a call, it tells only where the result points if it isn't null.
  void operator()(const Address &A) {
    if (Known.get(A.Dest).Values.isAny())
      Known.assign(A.Dest, Range::nonZero());
  }
  void operator()(const Derive &A) { derive(A.Dest, A.Source); }
  void operator()(const Measure &A) {
    if (const Range Size = Known.get(A.Container).Values;
        Size.exact() == 0 ||
        (Size == someItems() && !Here.isInRangeCondition()))
      Known.assign(A.Dest, Size);
    else if (Known.clueIn(A.Container) == Clue::Unclear)
      Known.setClue(A.Dest, Clue::Unclear);
  }
  void operator()(const Clamp &A) { Known.assign(A.Dest, {}); }
  void operator()(const Step &A) {
    const Range Values = Known.get(A.Counter).Values.stepped(A.By);
    Known.erase([&](Place At) { return At.isWithin(A.Counter.deref()); });
    Known.assign(A.Counter, Values);
  }
  void operator()(const Store &A) { Known.assign(A.Container, someItems()); }
  void operator()(const End &A) {
    if (!A.Renamings.empty())
      for (Scalars::Entry Each : llvm::to_vector(Known.entries()))
        if (!Each.Minus && A.covers(Each.At)) {
          Each.At = A.survivor(Each.At);
          Known.set(Each);
        }
    Known.erase([&](Place At) { return A.covers(At); });
  }
  void operator()(const Forget &A) { Known.eraseWithin(A.Object); }
  void operator()(const Expose &A) {
    Known.erase([&](Place At) { return At == A.Object; });
  }
  void operator()(const External &A) {
    Known.eraseWithin(A.Dest);
    for (const Passed &Given : A.Arguments)
      for (const Place Part : Given.Reach)
        derive(A.Dest, Part);
    for (const Passed &Given : A.Arguments) {
      if (Given.mayChange())
        change(Given.Object);
      if (Given.Formal->How == Passing::MutableReference)
        change(Given.Value);
    }
    if (A.IsHidden && Trust == Flags::MayChange)
      Known.erase([](Place At) { return At.hasGlobalRoot(); });
  }
  void operator()(const Apply &A) {
    if (A.Site->role() == FunctionRole::Close)
      Known.assign(A.Subject, {});
  }
  void operator()(const Operation &A) { Known.eraseWithin(A.Buffer); }
  void operator()(const Wait &A) {
    for (const Place Part : A.Signals)
      change(Part);
  }
  void operator()(const Escape &A) {
    if (!A.IsGiven)
      change(A.Object);
  }
  void operator()(const Suspend &) {
    if (Trust == Flags::MayChange)
      forgetShared(*Here.In, Known);
  }
  void operator()(const BeginTask &) { forgetShared(*Here.In, Known); }
  void operator()(const auto &) {}
};

} // namespace

bool evaluate(Point At, Scalars &Known, Flags Trust) {
  Evaluator Each{At, Known, Trust};
  std::visit(Each, At.action());
  return Each.GoesOn;
}

} // namespace awaitlint
