//===--- CallWithoutReady.cpp - async-call-without-ready ------------------===//

#include "checks/rules/AsyncCheck.h"

namespace awaitlint {
namespace {

class CallWithoutReady : public AsyncCheck {
public:
  CallWithoutReady(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context)
      : AsyncCheck(Name, Context, HazardKind::UnreadyCall) {}

private:
  std::optional<Finding> describe(const Hazard &Found,
                                  const Analysis &Flow) const override {
    const bool IsCopy = Found.Flags & Fact::Handed;
    Finding Result(
        Found.At,
        quoted(Found.Name, "this service") +
            (Found.Cause && !IsCopy
                 ? " is called again with no new wait for readiness"
                 : " is called with no successful wait for readiness") +
            ", so no capacity is reserved for the request");
    if (Found.At.next())
      Result.note(Found.At, "it is called here");
    if (IsCopy)
      Result.note(Found.Cause,
                  "it is copied here, and a copy inherits no readiness");
    else if (Found.Cause && !Result.noteLoop(Found.Cause, Found.At))
      Result.note(Found.Cause, "the call before it is here");
    Result.advise(Flow.advise(Found.At.last().call()->Entry->Advices),
                  "before each call, wait until that same object is ready");
    return Result;
  }
};

} // namespace

void addCallWithoutReady(CheckFactories &Factories) {
  Factories.registerCheck<CallWithoutReady>("async-call-without-ready");
}

} // namespace awaitlint
