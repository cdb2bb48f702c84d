//===--- History.h - Questions about what came before -----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_HISTORY_H
#define AWAITLINT_CHECKS_CORE_HISTORY_H

#include "checks/core/CallPath.h"
#include "checks/core/Core.h"

namespace awaitlint {

/// A question about an object, or about the task itself if that is Nowhere.
struct Question {
  Place About;
  /// Has the meaning that the asker gives it.
  unsigned Kind = 0;
  auto operator<=>(const Question &) const = default;
};

/// Follows a question backwards along all paths, and into callees.
class History {
public:
  struct Answer {
    /// What was found on some path.
    std::set<Question> Found;
    /// What is still open at the function's entry.
    std::set<Question> Open;
    bool has(unsigned Kind) const {
      return llvm::any_of(
          Found, [&](const Question &Each) { return Each.Kind == Kind; });
    }
  };
  struct Reply {
    /// What to ask before the action. A path ends if nothing is.
    llvm::SmallVector<Question, 2> Earlier;
    llvm::SmallVector<Question, 1> Found;
  };
  /// At a call, what it asks is then followed through the callee.
  using Rule = std::function<void(Point, Question, Reply &)>;

  /// A callee matters if it has an action of the \p Relevant kinds on the
  /// object.
  History(Core &Facts, ActionKinds Relevant, Rule Ask)
      : Facts(Facts), Relevant(Relevant), Touched(Relevant),
        Ask(std::move(Ask)) {}

  const Answer &before(Point At, Question Asked);
  /// Goes on from the leaf of \p Path into the callers on it. The answer is in
  /// the names of its top.
  Answer before(const CallPath &Path, Question InLeaf);

private:
  Answer search(const Flow &In, llvm::ArrayRef<NodeId> From, Question Asked);
  void askCallee(Point Call, Question Asked, Reply &Out);

  Core &Facts;
  const ActionKinds Relevant;
  Footprint Touched;
  const Rule Ask;
  /// A null node stands for the function's exits.
  Summaries<std::tuple<const Flow *, std::optional<NodeId>, Question>, Answer>
      Answers;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_HISTORY_H
