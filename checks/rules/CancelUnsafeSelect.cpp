//===--- CancelUnsafeSelect.cpp - async-cancel-unsafe-select --------------===//

#include "checks/rules/AsyncCheck.h"
#include "llvm/Support/FormatVariadic.h"

namespace awaitlint {
namespace {

class CancelUnsafeSelect : public AsyncCheck {
public:
  CancelUnsafeSelect(llvm::StringRef Name,
                     clang::tidy::ClangTidyContext *Context)
      : AsyncCheck(Name, Context, HazardKind::LostWork),
        SingleThreaded(Options.get("SingleThreaded", false)) {}

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Map) override {
    Options.store(Map, "SingleThreaded", SingleThreaded);
  }

private:
  std::optional<Finding> describe(const Hazard &Found,
                                  const Analysis &Flow) const override;

  const bool SingleThreaded;
};

} // namespace

/// The operand is where the way to the step leaves the way to the race.
static Trail operandOf(const Hazard &Found) {
  Trail Lost = Found.Via;
  for (Trail Race = Found.Cause;
       Lost.next() && Race.next() && Lost.loc() == Race.loc();
       Race = Race.next())
    Lost = Lost.next();
  return Lost;
}

/// Whether the result of the cancelled operand is enough to carry on from.
static bool mayResume(const Hazard &Found, const FunctionEntry &Step) {
  return Found.Grade == CancelGrade::Consuming ||
         (Found.Grade == CancelGrade::Partial && Step.Grade == Found.Grade &&
          Step.Resumable && !operandOf(Found).next());
}

static std::string messageFor(const Hazard &Found, const FunctionEntry &Step) {
  const std::string Operand = calleeOf(operandOf(Found), "this operand");
  const std::string Object = quoted(Found.Name, "its object");
  const bool Writes = Step.Flow == Direction::Write;
  const char *Format = nullptr;
  if (!Found.Use)
    Format = "{0} can get a permit from {1} and still lose, so that the permit "
             "is never given back";
  else if (Found.Grade == CancelGrade::Poisoning)
    Format = "cancelling {0} ruins {1}, which is then used again";
  else if (Found.Grade == CancelGrade::Consuming)
    Format = Writes ? "{0} can finish and still lose, so that the program "
                      "goes on without knowing what it sent to {1}"
                    : "{0} can finish and still lose, which drops what it took "
                      "from {1}";
  else
    Format = Writes ? "{0} can be cancelled halfway, and {1} is then used "
                      "again with only a part sent"
                    : "{0} can be cancelled halfway, and {1} is then used "
                      "again without the part already taken";
  return llvm::formatv(Format, Operand, Object).str() +
         (Found.Flags & Fact::OnThreads
              ? ", if the executor runs on several threads"
              : "");
}

std::optional<Finding>
CancelUnsafeSelect::describe(const Hazard &Found, const Analysis &Flow) const {
  if (SingleThreaded && Found.Flags & Fact::OnThreads)
    return std::nullopt;
  const FunctionEntry &Step = *Found.Via.last().call()->Entry;
  const Call &Race = *Found.Cause.last().call();
  Finding Result(Found.At, messageFor(Found, Step));
  if (Found.Via.asWritten().next())
    Result.note(Found.Via,
                calleeOf(Found.Via.last(), "this step") +
                    (Found.Grade == CancelGrade::Partial &&
                             Step.Grade != CancelGrade::Partial
                         ? " takes data that is only in the coroutine's frame "
                           "when it suspends again"
                         : " is the step that loses"));
  if (Found.Cause.asWritten().next())
    Result.note(Found.Cause, "it is raced here");
  if (Found.Grade == CancelGrade::Buffered)
    Result.note(Found.At.loc(), "its buffer keeps that part, but is emptied or "
                                "destroyed before the next use");
  if (Found.Use) {
    Result.noteLoop(Found.Cause, Found.Use);
    if (Found.Use != Found.Via)
      Result.note(Found.Use, quoted(Found.Name, "it") + " is used again here");
  }

  const AdviceCase Case{.Grade = Found.Grade,
                        .MayLend = !(Found.Flags & Fact::TakesLock),
                        .MayResume = mayResume(Found, Step)};
  llvm::StringRef WayOut = Flow.advise(Step.Advices, {Found.Grade});
  if (WayOut.empty())
    WayOut = Flow.advise(
        Race.Deadline ? Race.Deadline->Advices : Race.Entry->Advices, Case);
  Result.advise(Found.Grade == CancelGrade::Buffered
                    ? "keep the buffer and any parser as they are, and read "
                      "only what is still missing"
                    : WayOut,
                Found.Use ? "let it finish in a task of its own, or stop using "
                            "the object when it loses"
                          : "use a wait that has a time limit of its own");
  return Result;
}

void addCancelUnsafeSelect(CheckFactories &Factories) {
  Factories.registerCheck<CancelUnsafeSelect>("async-cancel-unsafe-select");
}

} // namespace awaitlint
