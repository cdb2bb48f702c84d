//===--- Futurelock.cpp - async-futurelock --------------------------------===//

#include "checks/rules/AsyncCheck.h"

namespace awaitlint {
namespace {

class Futurelock : public AsyncCheck {
public:
  Futurelock(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context)
      : AsyncCheck(Name, Context, HazardKind::SelfWait) {}

private:
  std::optional<Finding> describe(const Hazard &Found,
                                  const Analysis &Flow) const override {
    Finding Result(Found.At, "this task waits for " +
                                 quoted(Found.Name, "a lock") +
                                 " behind an operand of its own, which can't "
                                 "go on until this wait ends");
    if (Found.At.next())
      Result.note(Found.At, "it waits here");
    Result.note(Found.Use,
                "the operand is lent here, and stands still when it loses");
    Result.note(Found.Via,
                "it holds the lock, or its place in the queue, from here");
    Result.advise({}, "spawn the operand and race its handle, or finish or "
                      "drop it before this wait");
    return Result;
  }
};

} // namespace

void addFuturelock(CheckFactories &Factories) {
  Factories.registerCheck<Futurelock>("async-futurelock");
}

} // namespace awaitlint
