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
    auto [Past, Note] = std::pair("has completed", "it is first awaited here");
    if (Found.Cause.last().loc() == Found.At.last().loc() &&
        Found.Cause.asWritten().loc() == Found.At.loc())
      Note = "it was awaited here in an earlier round";
    if (Found.Flags & Fact::Handed)
      std::tie(Past, Note) =
          std::pair("was moved from", "it is moved from here");
    else if (Found.Flags & Fact::Interrupted)
      std::tie(Past, Note) =
          std::pair("was cut short by a race", "it loses here");
    Finding Result(Found.At, quoted(Found.Name, "this task") +
                                 " is awaited after it " + Past +
                                 ", and has no result left to give");
    Result.note(Found.Cause, Note);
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
