//===--- Print.h - Prints events and actions --------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_GRAPH_PRINT_H
#define AWAITLINT_CHECKS_GRAPH_PRINT_H

#include "checks/graph/Event.h"
#include "checks/graph/Members.h"
#include "llvm/Support/TypeName.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlint {

/// Prints the kind of \p What, and then its places and numbers.
template <typename Kind>
void printMembers(llvm::raw_ostream &OS, const Kind &What) {
  OS << llvm::getTypeName<Kind>().rsplit(':').second.lower();
  const auto Print = [&]<typename Member>(const Member &Each) {
    static constexpr const char *Relations[] = {"==", "!=", "<",
                                                ">=", ">",  "<="};
    if constexpr (std::is_same_v<Member, Relation>)
      OS << ' ' << Relations[static_cast<unsigned>(Each)];
    else if constexpr (std::is_same_v<Member, Place> ||
                       std::is_integral_v<Member>)
      OS << ' ' << Each;
    else if constexpr (std::is_enum_v<Member>)
      OS << ' ' << static_cast<unsigned>(Each);
  };
  std::apply([&](const auto &...Each) { (Print(Each), ...); },
             tieMembers(What));
}

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_GRAPH_PRINT_H
