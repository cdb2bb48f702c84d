//===--- AwaitAfterCompletion.cpp - async-await-after-completion ----------===//

#include "checks/rules/AsyncCheck.h"

namespace awaitlint {
namespace {

class AwaitAfterCompletion : public AsyncCheck {
public:
  AwaitAfterCompletion(llvm::StringRef Name,
                       clang::tidy::ClangTidyContext *Context)
      : AsyncCheck(Name, Context, HazardKind::SecondAwait) {}

private:
  std::optional<Finding> describe(const Hazard &Found,
                                  const Analysis &Flow) const override {
    const bool WasMoved = Found.Flags & Fact::Handed;
    Finding Result(Found.At,
                   quoted(Found.Name, "this task") + " is awaited after it " +
                       (WasMoved ? "was moved from" : "has completed") +
                       ", and has no result left to give");
    Result.note(Found.Cause, WasMoved ? "it is moved from here"
                                      : "it is first awaited here");
    const bool Loops = Result.noteLoop(Found.Cause, Found.At);
    if (Found.At.next())
      Result.note(Found.At, "it is awaited again here");
    Result.advise({}, Loops ? "make a new task for each round, or leave the "
                              "loop once it has completed"
                            : "keep the first result, or make a new task");
    return Result;
  }
};

} // namespace

void addAwaitAfterCompletion(CheckFactories &Factories) {
  Factories.registerCheck<AwaitAfterCompletion>("async-await-after-completion");
}

} // namespace awaitlint
