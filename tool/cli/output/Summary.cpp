//===--- Summary.cpp - What a run says on the standard error --------------===//

#include "tool/cli/output/Summary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace awaitlint::cli {

static std::string counted(size_t Count, StringRef Noun) {
  return formatv("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

void printProblems(const Report &Results, raw_ostream &OS) {
  for (const auto &[File, Message] : Results.Gaps)
    OS << "awaitlint: error: " << Message << '\n';
  for (const auto &[Key, Count] : Results.Stale)
    OS << formatv("awaitlint: the baseline has {0} that no longer {1}: "
                  "{2}: {3}: {4} [{5}]\n",
                  counted(Count, "finding"), Count == 1 ? "fires" : "fire",
                  Key.File, Key.Function, Key.Code, Key.Check);
}

void printCoverage(const Report &Results, raw_ostream &OS) {
  const Survey &Seen = Results.Seen;
  OS << formatv(
      "awaitlint: no body or model is known for {0} of {1} and {2} of {3}\n",
      Seen.Operands.Unknown, counted(Seen.Operands.Total, "operand"),
      Seen.Spawns.Unknown, counted(Seen.Spawns.Total, "spawn"));
  if (!Seen.Callees.empty())
    OS << "awaitlint: unknown callees: " << join(Seen.Callees, ", ") << '\n';
  OS << "awaitlint: " << counted(Results.Relinked, "file")
     << " linted again with bodies from others\n";
  const Effort &Spent = Results.Spent;
  OS << formatv("awaitlint: {0} from the cache, {1} parsed: {2} with "
                "precompiled includes, {3} again in full\n",
                Spent.Cached, Spent.Parsed, Spent.Precompiled,
                Spent.Reparsed.size());
  for (const auto &[File, Reason] : Spent.Reparsed)
    OS << "awaitlint: '" << File << "' was parsed in full after: " << Reason
       << '\n';
}

void printSummary(const Report &Results, unsigned Fixed, raw_ostream &OS) {
  OS << "awaitlint: " << counted(Results.Sources.size(), "file") << " linted, "
     << counted(Results.Findings.size(), "finding");
  auto Mention = [&](size_t Count, StringRef What) {
    if (Count != 0)
      OS << ", " << Count << ' ' << What;
  };
  Mention(Fixed, "fixed");
  Mention(Results.Known, "in the baseline");
  Mention(Results.Untouched, "outside the change");
  if (!Results.Gaps.empty())
    OS << ", " << counted(Results.Gaps.size(), "file") << " not analysed";
  OS << '\n';
}

} // namespace awaitlint::cli
