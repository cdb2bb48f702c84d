//===--- Survey.h - Which files gain from the bodies in others --*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_PROJECT_SURVEY_H
#define AWAITLINT_CHECKS_PROJECT_SURVEY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <set>
#include <string>

namespace awaitlint {

/// How much of one kind of work the analysis could see into.
struct Coverage {
  unsigned Total = 0;
  unsigned Unknown = 0;
};

struct Survey {
  /// For each bundle, those that its file needs. Empty if linking doesn't
  /// change its hazards.
  std::vector<std::vector<unsigned>> Needs;
  Coverage Operands;
  Coverage Spawns;
  /// The names of the callees that stayed unknown.
  std::set<std::string> Callees;

  /// Adds the counts of \p Other.
  void add(const Survey &Other);
};

/// Solves each of \p Bundles alone and with the others, and parses nothing.
/// The coverage is complete only with \p Counts.
llvm::Expected<Survey> surveyBundles(llvm::ArrayRef<std::string> Bundles,
                                     llvm::ArrayRef<unsigned> Configurations,
                                     bool Counts);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_PROJECT_SURVEY_H
