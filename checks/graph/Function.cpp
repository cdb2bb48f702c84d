//===--- Function.cpp - A function as a graph of events -------------------===//

#include "checks/graph/Function.h"
#include "checks/graph/Print.h"
#include "checks/model/Keywords.h"
#include "llvm/ADT/Sequence.h"

namespace awaitlint {

std::optional<Rewrite> Function::rewriteAt(RewriteKind Kind,
                                           clang::SourceLocation Anchor,
                                           llvm::StringRef Subject) const {
  for (const Rewrite &Each : Rewrites)
    if (Each.Kind == Kind && Each.Subject == Subject &&
        llvm::is_contained(Each.Anchors, Anchor))
      return Each;
  return std::nullopt;
}

bool Function::involvesWork() const {
  return IsCoroutine || llvm::any_of(Calls, [](const CallSite &Each) {
           return Each.IsAwaitable || Each.Task || startsWork(Each.role());
         });
}

const Loop *Function::loopAround(unsigned First, unsigned Second) const {
  const auto Found = llvm::find_if(Loops, [&](const Loop &Each) {
    return Each.Whole.contains(First) && Each.Whole.contains(Second);
  });
  return Found == Loops.end() ? nullptr : &*Found;
}

llvm::SmallVector<Place> Function::placesIn(const Event &Next) const {
  llvm::SmallVector<Place> Named;
  std::visit(
      [&](const auto &What) {
        forEachMember<Place>(What, [&](Place At) { Named.push_back(At); });
      },
      Next.What);
  if (const auto *Call = Next.as<event::Call>())
    for (const Argument &Passed : Calls[Call->Site].Arguments)
      Named.push_back(Passed.At);
  return Named;
}

bool Function::areInOneStatement(unsigned Left, unsigned Right) const {
  const auto [First, Last] = std::minmax(Left, Right);
  return llvm::none_of(
      llvm::ArrayRef(Events).slice(First, Last - First),
      [](const Event &Each) { return Each.as<event::EndScope>(); });
}

std::string Function::spell(Place At) const {
  if (!At)
    return "";
  if (At.step() == PathStep::Param || At.step() == PathStep::Outer)
    return At.number() < Params.size() ? Params[At.number()].Name : "";
  if (!At.parent())
    return At.name().str();
  // A structured binding has a name that the path doesn't show.
  if (At.step() == PathStep::Index)
    return "";
  const std::string Whole = spell(At.parent());
  if (At.step() != PathStep::Field || At.name() == "this" ||
      At.name().starts_with("operator"))
    return Whole;
  if (!Whole.empty())
    return Whole + "." + At.name().str();
  const bool IsOfParam =
      At.hasRoot(PathStep::Param) ||
      (At.hasRoot(PathStep::Outer) && At.root().number() < Params.size());
  return IsOfParam ? At.name().str() : "";
}

static void printCall(llvm::raw_ostream &OS, const CallSite &Site) {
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

void Function::print(llvm::raw_ostream &OS) const {
  OS << (IsCoroutine ? "coroutine " : "function ") << Name << '\n';
  for (const BlockId Id : Order) {
    const Block &Each = Blocks[Id];
    OS << "  B" << Id << " (unwinds to B" << Each.Unwind << "):\n";
    for (const unsigned Index : llvm::seq(Each.Events.Begin, Each.Events.End)) {
      std::visit([&](const auto &What) { printMembers(OS.indent(4), What); },
                 Events[Index].What);
      if (const auto *Call = Events[Index].as<event::Call>())
        printCall(OS, Calls[Call->Site]);
      OS << '\n';
    }
    OS << "    goto";
    for (const BlockId Successor : Each.Successors)
      OS << " B" << Successor;
    OS << '\n';
  }
}

} // namespace awaitlint
