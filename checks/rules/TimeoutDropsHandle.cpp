//===--- TimeoutDropsHandle.cpp - async-timeout-drops-handle --------------===//

#include "checks/rules/AsyncCheck.h"
#include "llvm/ADT/StringExtras.h"

namespace awaitlint {
namespace {

class TimeoutDropsHandle : public AsyncCheck {
public:
  TimeoutDropsHandle(llvm::StringRef Name,
                     clang::tidy::ClangTidyContext *Context)
      : AsyncCheck(Name, Context, HazardKind::AbandonedWork) {}

private:
  std::optional<Finding> describe(const Hazard &Found,
                                  const Analysis &Flow) const override;
};

} // namespace

std::optional<Finding>
TimeoutDropsHandle::describe(const Hazard &Found, const Analysis &Flow) const {
  const FunctionEntry &Race = *Found.At.last().call()->Entry;
  const char *When = Race.Role == FunctionRole::Timeout
                         ? "when this timeout expires, the work"
                     : Race.Role == FunctionRole::Join
                         ? "when an operand of this join fails, the other work"
                         : "the work that loses this race";
  Finding Result(Found.At,
                 std::string(When) +
                     " keeps running, and nothing can stop or join it");
  if (Found.At.next())
    Result.note(Found.At, "it loses here");
  if (Found.Via)
    Result.note(Found.Via, "the work starts here");
  if (Found.Use)
    Result.note(Found.Use,
                quoted(Found.Name, "its handle") +
                    " is dropped here, with no abort, join or detach");
  if (!Found.Borrows.empty())
    Result.note(Found.At.loc(), "the abandoned work still borrows '" +
                                    llvm::join(Found.Borrows, "', '") + "'");
  if (const Region *Loop =
          Found.At.function().loopAround(Found.At.index(), Found.At.index());
      Loop && (!Found.Via.startsIn(Found.At.function()) ||
               Loop->Whole.contains(Found.Via.index())))
    Result.note(Loop->Loc, "abandoned attempts pile up in this loop");
  if (Found.Use)
    Result.advise({}, "abort the work when it loses, and await its end");
  else
    Result.advise(Flow.advise(Race.Advices),
                  "keep a handle, and abort the work with it when it loses");
  return Result;
}

void addTimeoutDropsHandle(CheckFactories &Factories) {
  Factories.registerCheck<TimeoutDropsHandle>("async-timeout-drops-handle");
}

} // namespace awaitlint
