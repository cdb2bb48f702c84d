//===--- DanglingBorrow.cpp - async-dangling-borrow -----------------------===//

#include "checks/rules/AsyncCheck.h"

namespace awaitlint {
namespace {

class DanglingBorrow : public AsyncCheck {
public:
  DanglingBorrow(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context)
      : AsyncCheck(Name, Context, HazardKind::DanglingBorrow) {}

private:
  std::optional<Finding> describe(const Hazard &Found,
                                  const Analysis &Flow) const override {
    const bool IsClosure = Found.Flags & Fact::IsClosure;
    const std::string Owner =
        IsClosure ? "its closure" +
                        (Found.Name.empty() ? "" : " '" + Found.Name + "'")
                  : quoted(Found.Name, "a temporary");
    Finding Result(Found.At,
                   IsClosure
                       ? "this coroutine lambda outlives " + Owner +
                             ", which holds its captures"
                       : "this work outlives " + Owner + ", which it borrows");
    if (Found.At.next())
      Result.note(Found.At, "the work is made or started here");
    if (const Trail Use = Found.Via.last();
        &Use.function() != &Found.At.function() && !Use.function().IsRoutine)
      Result.note(Use.loc(), "the work uses it here");
    Result.note(Found.Use.loc(), Owner + " ends here");
    Result.advise({}, IsClosure ? "pass the captures as parameters, or keep "
                                  "the lambda alive until its work ends"
                                : "give the work a copy or a share of its own, "
                                  "or await its end first");
    return Result;
  }
};

} // namespace

void addDanglingBorrow(CheckFactories &Factories) {
  Factories.registerCheck<DanglingBorrow>("async-dangling-borrow");
}

} // namespace awaitlint
