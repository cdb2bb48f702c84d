//===--- Summary.cpp - What a function does, for its callers --------------===//

#include "checks/flow/dataflow/Summary.h"
#include "checks/model/Keywords.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlint {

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
