//===--- UnboundedSpawn.cpp - async-unbounded-spawn -----------------------===//

#include "checks/rules/AsyncCheck.h"

namespace awaitlint {
namespace {

class UnboundedSpawn : public AsyncCheck {
public:
  UnboundedSpawn(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context)
      : AsyncCheck(Name, Context, HazardKind::UnboundedSpawn),
        IgnoreAcceptLoops(Options.get("IgnoreAcceptLoops", false)) {}

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Map) override {
    Options.store(Map, "IgnoreAcceptLoops", IgnoreAcceptLoops);
  }

private:
  std::optional<Finding> describe(const Hazard &Found,
                                  const Analysis &Flow) const override;

  const bool IgnoreAcceptLoops;
};

/// Why something that looks like a cap is none, and the note that points to it.
struct Excuse {
  const char *Reason;
  const char *Note = nullptr;
};

} // namespace

static Excuse excuseFor(FalseCap Obstacle) {
  switch (Obstacle) {
  case FalseCap::None:
    return {""};
  case FalseCap::PermitInsideTask:
    return {": a task that waits for its permit is already in flight",
            "the task takes its permit here"};
  case FalseCap::PermitEndsWithRound:
    return {": the permit is given back before the task ends",
            "the permit is taken here, and the task doesn't hold it"};
  case FalseCap::QueueBehindTask:
    return {": a full queue behind the tasks only makes them pile up",
            "the task waits for room here"};
  case FalseCap::Sleep:
    return {": a sleep limits their rate, not their number",
            "the loop sleeps here"};
  case FalseCap::Group:
    return {": a group keeps track of tasks, but doesn't limit them"};
  case FalseCap::UnreapedGroup:
    return {": their group keeps them when they finish, and is never reaped"};
  }
  llvm_unreachable("unknown obstacle");
}

/// A call has one finding, however many of its spawns lack a cap.
static void noteSpawns(Finding &Result, const Hazard &Found,
                       const Analysis &Flow) {
  Result.note(Found.At, "the task is started here");
  llvm::SmallDenseSet<clang::SourceLocation> Noted = {Found.At.last().loc()};
  for (const Hazard &Other : Flow.hazardsAt(Found))
    if (Other.Flags == Found.Flags &&
        Noted.insert(Other.At.last().loc()).second)
      Result.note(Other.At.last().loc(), "and another one here");
  Result.Causes = Noted.size();
}

std::optional<Finding> UnboundedSpawn::describe(const Hazard &Found,
                                                const Analysis &Flow) const {
  const bool IsUnreaped = Found.Obstacle == FalseCap::UnreapedGroup;
  if (IgnoreAcceptLoops && Found.IsPerConnection && !IsUnreaped)
    return std::nullopt;
  const auto [Reason, Note] = excuseFor(Found.Obstacle);
  Finding Result(Found.At, std::string("a task is started for each ") +
                               (Found.IsPerConnection ? "connection"
                                : Found.Via           ? "message"
                                                      : "round of the loop") +
                               ", and nothing caps how many " +
                               (IsUnreaped ? "are kept" : "run at once") +
                               Reason);
  if (Found.At.next())
    noteSpawns(Result, Found, Flow);
  Result.note(Found.Loop,
              Found.Via ? "this loop runs as often as input arrives"
              : Found.IsCounted
                  ? "a value that was awaited decides how often this loop runs"
                  : "nothing here bounds this loop");
  if (Note)
    Result.note(Found.Cause, Note);
  llvm::ArrayRef<Advice> Advices;
  if (const Call *Spawn = Found.At.last().call(); Spawn && Spawn->Entry)
    Advices = Spawn->Entry->Advices;
  else if (Spawn && Spawn->Task && Spawn->Task->Entry)
    Advices = Spawn->Task->Entry->Advices;
  if (IsUnreaped)
    Result.advise({}, "remove the finished tasks from the group in each round");
  else
    Result.advise(Flow.advise(Advices),
                  "wait for a permit before each spawn, and let the task hold "
                  "it until it ends");
  return Result;
}

void addUnboundedSpawn(CheckFactories &Factories) {
  Factories.registerCheck<UnboundedSpawn>("async-unbounded-spawn");
}

} // namespace awaitlint
