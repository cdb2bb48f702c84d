//===--- LockAcrossAwait.cpp - async-lock-across-await --------------------===//

#include "checks/rules/AsyncCheck.h"

namespace awaitlint {

static constexpr unsigned MaxNotedLocks = 4;

/// A suspension has one finding, however many locks are held over it.
static void noteOtherLocks(Finding &Result, const Hazard &Found,
                           const Analysis &Flow) {
  llvm::SmallDenseSet<clang::SourceLocation> Noted = {Found.Cause.loc()};
  const auto Note = [&](Trail Cause) {
    if (Noted.insert(Cause.loc()).second && Noted.size() <= MaxNotedLocks)
      Result.note(Cause.loc(), "another lock that is held comes from here");
  };
  for (const Hazard &Other : Flow.hazardsAt(Found)) {
    Note(Other.Cause);
    llvm::for_each(Other.OtherLocks, Note);
  }
  Result.Causes = Noted.size();
}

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
    noteOtherLocks(Result, Found, Flow);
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
