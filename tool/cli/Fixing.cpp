//===--- Fixing.cpp - Fixes and lints until nothing changes ---------------===//

#include "tool/cli/Fixing.h"
#include "tool/cli/report/Fixes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace awaitlint::cli {

/// One place may need a fix for each of its arguments. This bound ends a run
/// whose fixes don't converge.
static constexpr unsigned MaxFixesAtOnePlace = 16;

/// Why \p After has not analysed a file that \p Before has, if that is so.
static std::optional<std::string> findBreak(const Report &Before,
                                            const Report &After) {
  for (const auto &[File, Reason] : After.Gaps) {
    if (Before.Gaps.contains(File))
      continue;
    for (const Finding &Error : After.Errors)
      if (!is_contained(
              map_range(Before.Errors, std::mem_fn(&Finding::Message)),
              Error.Message))
        return Error.Message;
    return Reason;
  }
  return std::nullopt;
}

Error fixUntilStable(Report &Results, bool AllowsUnsafe,
                     function_ref<Expected<Report>()> Lint) {
  FixOutcome Outcome;
  // By fingerprint.
  std::map<std::string, unsigned> Attempts;
  // A batch that breaks the code is halved until one fix is to blame.
  size_t Limit = SIZE_MAX;
  while (true) {
    FixBatch Batch;
    std::vector<const Finding *> Chosen;
    for (Finding &Found : Results.Findings) {
      if (Attempts[Found.Fingerprint] == MaxFixesAtOnePlace)
        dropFix(Found);
      const std::optional<OfferedFix> Fix = fixOf(Found);
      if (Fix && (Fix->IsSafe || AllowsUnsafe) && Chosen.size() < Limit &&
          Batch.add(Fix->Edits))
        Chosen.push_back(&Found);
    }
    if (Chosen.empty())
      break;
    if (Error E = Batch.write())
      return E;
    Expected<Report> After = Lint();
    if (!After)
      return joinErrors(After.takeError(), Batch.undo());

    const std::optional<std::string> Break = findBreak(Results, *After);
    if (!Break) {
      Outcome.Applied += Chosen.size();
      for (const Finding *Each : Chosen)
        ++Attempts[Each->Fingerprint];
      Results = std::move(*After);
      continue;
    }
    if (Error E = Batch.undo())
      return E;
    Limit = Chosen.size() == 1 ? SIZE_MAX : Chosen.size() / 2;
    if (Chosen.size() == 1) {
      const Finding &Culprit = *Chosen.front();
      Attempts[Culprit.Fingerprint] = MaxFixesAtOnePlace;
      Outcome.Undone.push_back(
          formatv("the fix for '{0}' in {1} was undone: {2}", Culprit.Code,
                  Results.portablePath(Culprit.Where.File), *Break));
    }
  }
  Results.Fixing = std::move(Outcome);
  return Error::success();
}

} // namespace awaitlint::cli
