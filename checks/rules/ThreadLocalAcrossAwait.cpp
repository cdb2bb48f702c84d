//===--- ThreadLocalAcrossAwait.cpp - async-thread-local-across-await -----===//

#include "checks/rules/AsyncCheck.h"

namespace awaitlint {
namespace {

class ThreadLocalAcrossAwait : public AsyncCheck {
public:
  ThreadLocalAcrossAwait(llvm::StringRef Name,
                         clang::tidy::ClangTidyContext *Context)
      : AsyncCheck(Name, Context, HazardKind::StaleThreadLocal) {}

private:
  std::optional<Finding> describe(const Hazard &Found,
                                  const Analysis &Flow) const override {
    const std::string Storage = "thread-local '" + Found.Borrows.front() + "'";
    const bool IsHanded = Found.Cause.last() == Found.At.last();
    Finding Result(
        Found.At,
        IsHanded || Found.At.next()
            ? "the awaited work uses " + Storage +
                  " after a suspension, when another task or thread may have it"
            : quoted(Found.Name, "this") + " refers to " + Storage +
                  " after a suspension, when another task or thread may have "
                  "it");
    if (Found.At.next())
      Result.note(Found.At, "it is used here");
    if (!IsHanded)
      Result.note(Found.Cause.last().loc(), "the coroutine suspends here");
    Result.advise(
        {},
        "copy what is needed into the coroutine's frame before it suspends");
    return Result;
  }
};

} // namespace

void addThreadLocalAcrossAwait(CheckFactories &Factories) {
  Factories.registerCheck<ThreadLocalAcrossAwait>(
      "async-thread-local-across-await");
}

} // namespace awaitlint
