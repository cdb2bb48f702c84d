//===--- Finding.h - What a check reports -----------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_FINDING_H
#define AWAITLINT_CHECKS_RULES_FINDING_H

#include "checks/graph/Trail.h"
#include "llvm/ADT/Twine.h"

namespace awaitlint {

struct Message {
  clang::SourceLocation Loc;
  std::string Text;
};

struct Finding {
  Finding(Trail At, std::string Text);

  void note(clang::SourceLocation Loc, const llvm::Twine &Text) {
    Notes.push_back({Loc, Text.str()});
  }
  /// Notes \p Text at the end of \p Path, after the calls that lead there.
  void note(Trail Path, const llvm::Twine &Text);
  /// Notes the loop that leads from \p First to \p Second, if it takes one.
  bool noteLoop(Trail First, Trail Second);
  /// Ends with a way out: \p Specific, or \p General if that is empty.
  void advise(llvm::StringRef Specific, llvm::StringRef General);

  Message Headline;
  std::vector<Message> Notes;
  std::optional<Rewrite> Fix;
  /// It is true, but mostly a deliberate choice.
  bool IsRemark = false;
  /// The guard, the blocking call or the spawn that it may share with others.
  clang::SourceLocation Cause;
  /// How many locks or spawns it is about, each of which needs mending.
  unsigned Causes = 1;
  /// Of the findings at one place, the one with the lowest is shown.
  unsigned Rank = 0;
  /// An option of the check hides it.
  bool IsOptional = false;
  const Function *In;
};

using Findings = std::vector<Finding>;

/// \p Name in quotes, or \p Otherwise for what has none.
std::string quoted(llvm::StringRef Name, llvm::StringRef Otherwise);

/// How many of the user's functions \p Path passes below its head.
unsigned depthOf(Trail Path);

/// What is called at the head of \p Path, in quotes, or \p Otherwise.
std::string calleeOf(Trail Path, llvm::StringRef Otherwise);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_FINDING_H
