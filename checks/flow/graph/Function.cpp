//===--- Function.cpp - A function as a graph of events -------------------===//

#include "checks/flow/graph/Function.h"
#include "checks/model/Keywords.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlint {

const Region *Function::loopAround(unsigned First, unsigned Second) const {
  const Region *Innermost = nullptr;
  for (const Region &Loop : Loops)
    if (Loop.Whole.contains(First) && Loop.Whole.contains(Second) &&
        (!Innermost || Loop.Whole.End < Innermost->Whole.End))
      Innermost = &Loop;
  return Innermost;
}

const Region *Function::regionDecidedBy(unsigned Index) const {
  const Region *Found = nullptr;
  for (const Region &Each : llvm::concat<const Region>(Branches, Loops))
    if (Each.Condition.contains(Index) &&
        (!Found || Found->Condition.Begin < Each.Condition.Begin))
      Found = &Each;
  return Found;
}

bool Function::isLoop(const Region *Part) const {
  return llvm::is_contained(llvm::make_pointer_range(Loops), Part);
}

bool Function::accompanies(unsigned Index, unsigned Anchor) const {
  return llvm::none_of(Branches, [&](const Region &Branch) {
    return Branch.Whole.contains(Index) && !Branch.Condition.contains(Index) &&
           (!Branch.Whole.contains(Anchor) ||
            Branch.Else.contains(Index) != Branch.Else.contains(Anchor));
  });
}

bool Function::isInElseOf(unsigned Index, unsigned Anchor) const {
  return llvm::any_of(Branches, [&](const Region &Branch) {
    return Branch.Else.contains(Index) && Branch.Whole.contains(Anchor) &&
           !Branch.Else.contains(Anchor);
  });
}

llvm::SmallVector<Place> Function::placesIn(const Event &Next) const {
  llvm::SmallVector<Place> Named = {Next.Source, Next.Dest};
  if (Next.Kind == EventKind::Call)
    for (const Argument &Passed : Calls[Next.Value].Arguments)
      Named.push_back(Passed.At);
  return Named;
}

bool Function::usesParam(unsigned Number) const {
  return llvm::any_of(Events, [&](const Event &Each) {
    return llvm::any_of(placesIn(Each), [&](Place At) {
      return At.hasRoot(PathStep::Param) && At.root().number() == Number;
    });
  });
}

std::string Function::spell(Place At) const {
  if (!At)
    return "";
  if (At.step() == PathStep::Param)
    return At.number() < ParamNames.size() ? ParamNames[At.number()] : "";
  if (!At.parent())
    return At.name().str();
  // A structured binding has a name that the path doesn't show.
  if (At.step() == PathStep::Index)
    return "";
  const std::string Whole = spell(At.parent());
  if (At.step() != PathStep::Field || At.name() == "this")
    return Whole;
  if (At.name().starts_with("operator"))
    return Whole;
  if (Whole.empty())
    return At.root().step() == PathStep::Param ? At.name().str() : "";
  return Whole + "." + At.name().str();
}

static void printCall(llvm::raw_ostream &OS, const Call &Site) {
  OS << ' ' << Site.Name << '(';
  llvm::interleaveComma(
      llvm::make_filter_range(Site.Arguments,
                              [](const Argument &Each) { return Each.At; }),
      OS, [&](const Argument &Each) {
        OS << (Each.How == Passing::Value ? "" : "&") << Each.At;
      });
  OS << ')';
  if (Site.Entry)
    OS << " as " << keyword(Site.Entry->Role);
}

static void printEvent(llvm::raw_ostream &OS, const Function &Owner,
                       const Event &Next) {
  static constexpr auto Kinds =
      keywords("constant", "copy", "move", "address", "derive", "measure",
               "clamp", "pick", "step", "store", "closure", "allocate", "own",
               "destroy", "end-scope", "lock", "unlock", "test", "call",
               "await", "throw", "catch", "repeat");
  static_assert(Kinds.size() == size_t(EventKind::Repeat) + 1);
  static constexpr auto Relations = keywords("==", "!=", "<", ">=", ">", "<=");

  OS << "    " << Kinds[size_t(Next.Kind)];
  if (Next.Kind == EventKind::Test) {
    OS << ' ' << Next.Source << ' ' << Relations[size_t(Next.Holds)] << ' ';
    (Next.Dest ? OS << Next.Dest : OS << Next.Value) << '\n';
    return;
  }
  if (Next.Dest)
    OS << ' ' << Next.Dest;
  if (Next.Source)
    OS << " <- " << Next.Source;
  switch (Next.Kind) {
  case EventKind::Call:
    printCall(OS, Owner.Calls[Next.Value]);
    break;
  case EventKind::Catch:
    OS << (Next.Holds == Relation::EQ ? "" : " not");
    [[fallthrough]];
  case EventKind::Throw:
    OS << ' '
       << (Next.Value == AnyType ? "..." : Owner.Types[Next.Value].front());
    break;
  case EventKind::Constant:
  case EventKind::Step:
  case EventKind::EndScope:
  case EventKind::Repeat:
    OS << ' ' << Next.Value;
    break;
  default:
    break;
  }
  OS << '\n';
}

void Function::print(llvm::raw_ostream &OS) const {
  OS << (IsCoroutine ? "coroutine " : "function ") << Name << '\n';
  for (const auto &[Id, Each] : llvm::enumerate(Blocks)) {
    if (Id == Exit || Id == ThrowExit)
      continue;
    OS << "  B" << Id << " (unwinds to B" << Each.Unwind << "):\n";
    for (unsigned Index = Each.Events.Begin; Index != Each.Events.End; ++Index)
      printEvent(OS, *this, Events[Index]);
    OS << "    goto";
    for (const BlockId Successor : Each.Successors)
      OS << " B" << Successor;
    OS << '\n';
  }
}

} // namespace awaitlint
