//===--- BlockingCall.cpp - async-blocking-call ---------------------------===//

#include "checks/rules/AsyncCheck.h"

namespace awaitlint {
namespace {

class BlockingCall : public AsyncCheck {
public:
  BlockingCall(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context)
      : AsyncCheck(Name, Context, HazardKind::BlockedThread) {}

private:
  std::optional<Finding> describe(const Hazard &Found,
                                  const Analysis &Flow) const override {
    const Trail Last = Found.At.last();
    Finding Result(
        Found.At,
        calleeOf(Found.At,
                 Found.At.call() ? "this call" : "the code that runs here") +
            " blocks the thread, and with it every task that runs there");
    if (Found.At.next())
      Result.note(Found.At, calleeOf(Last, "this call") + " blocks here");
    Result.advise(Last.call()->role() == FunctionRole::Operation
                      ? ""
                      : Flow.advise(Last.call()->Entry->Advices),
                  "await an asynchronous form of the call, or run it on a pool "
                  "for blocking work");
    return Result;
  }
};

} // namespace

void addBlockingCall(CheckFactories &Factories) {
  Factories.registerCheck<BlockingCall>("async-blocking-call");
}

} // namespace awaitlint
