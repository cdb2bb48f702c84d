//===--- Summary.cpp - What a function does, for its callers --------------===//

#include "checks/flow/dataflow/Summary.h"
#include "checks/model/Keywords.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlint {

bool Summary::has(const Hazard &Wanted) const {
  return llvm::any_of(Hazards, [&](const Hazard &Each) {
    return Each.Kind == Wanted.Kind && Each.At == Wanted.At &&
           Each.Flags == Wanted.Flags;
  });
}

void Summary::report(Hazard Found) {
  if (!has(Found))
    Hazards.push_back(std::move(Found));
}

void Summary::print(llvm::raw_ostream &OS) const {
  static constexpr auto Kinds =
      keywords("operation", "holding", "joining", "detaching", "wait", "test",
               "step", "reset", "touch", "reap", "take", "give", "block");
  static_assert(Kinds.size() == size_t(EffectKind::Block) + 1);
  for (const auto &[Exit, Group] :
       {std::pair("returns", &Returns), std::pair("throws", &Throws)})
    for (const State &Each : *Group) {
      OS << "  " << Exit << ':';
      Each.print(OS);
      OS << '\n';
    }
  for (const Effect &Each : Does) {
    OS << "  " << (Each.Task ? "task " : "") << Kinds[size_t(Each.Kind)] << ' '
       << Each.Object;
    if (const Call *Site = Each.Where.last().call())
      OS << " by " << Site->Name;
    OS << '\n';
  }
}

} // namespace awaitlint
