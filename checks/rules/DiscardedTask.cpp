//===--- DiscardedTask.cpp - async-discarded-task -------------------------===//

#include "checks/rules/AsyncCheck.h"

namespace awaitlint {
namespace {

class DiscardedTask : public AsyncCheck {
public:
  DiscardedTask(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context)
      : AsyncCheck(Name, Context, HazardKind::UnusedTask) {}

private:
  std::optional<Finding> describe(const Hazard &Found,
                                  const Analysis &Flow) const override {
    const Call &Site = *Found.At.last().call();
    const bool IsLock = Site.Entry && Site.Entry->takesLock();
    Finding Result(
        Found.At,
        "the result of " + calleeOf(Found.At, "this call") +
            " is never awaited, so " +
            (IsLock ? "the code after it runs without the lock or permit"
                    : "the work never runs"));
    if (!Found.Name.empty())
      Result.note(Found.At.loc(),
                  "'" + Found.Name +
                      (IsLock ? "' holds only the request"
                              : "' holds the work, but doesn't start it"));
    Result.advise(
        {}, IsLock
                ? "await it with 'co_await', and keep any guard that it returns"
                : "await it with 'co_await', or spawn it");
    return Result;
  }
};

} // namespace

void addDiscardedTask(CheckFactories &Factories) {
  Factories.registerCheck<DiscardedTask>("async-discarded-task");
}

} // namespace awaitlint
