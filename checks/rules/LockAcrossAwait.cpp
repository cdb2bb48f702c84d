//===--- LockAcrossAwait.cpp - async-lock-across-await --------------------===//

#include "checks/rules/AsyncCheck.h"

namespace awaitlint {
namespace {

class LockAcrossAwait : public AsyncCheck {
public:
  LockAcrossAwait(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context)
      : AsyncCheck(Name, Context, HazardKind::HeldLock) {}

private:
  std::optional<Finding> describe(const Hazard &Found,
                                  const Analysis &Flow) const override {
    Finding Result(
        Found.At,
        (Found.Name.empty() ? "a lock" : "lock '" + Found.Name + "'") +
            " is held across this suspension, so a task that wants "
            "it blocks its whole thread");
    Result.note(Found.Cause, Found.Flags & Fact::Handed
                                 ? "the guard is a parameter, and so is taken "
                                   "to be locked"
                                 : "the lock is taken here");
    Result.noteLoop(Found.Cause, Found.At);
    Result.advise({}, "release the lock before suspending, or use a mutex "
                      "that is awaited");
    return Result;
  }
};

} // namespace

void addLockAcrossAwait(CheckFactories &Factories) {
  Factories.registerCheck<LockAcrossAwait>("async-lock-across-await");
}

} // namespace awaitlint
