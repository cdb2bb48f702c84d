//===--- Report.cpp - The merged results of a run -------------------------===//

#include "tool/cli/report/Report.h"
#include "tool/cli/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MD5.h"

using namespace llvm;

namespace awaitlint::cli {

std::string fingerprint(const FindingKey &Key, unsigned Occurrence) {
  const std::string Text = join_items('\n', Key.File, Key.Function, Key.Check,
                                      Key.Code, utostr(Occurrence));
  return toHex(MD5::hash(arrayRefFromStringRef(Text)), /*LowerCase=*/true);
}

static void sortAndMerge(std::vector<Finding> &Findings) {
  std::map<std::tuple<Span, std::string, std::string>, Finding> Merged;
  for (const Finding &Found : Findings) {
    Finding &First =
        Merged.try_emplace({Found.Where, Found.Check, Found.Message}, Found)
            .first->second;
    if (First.Fix != Found.Fix)
      First.Fix.clear(); // It is not right for every source.
    First.Causes = std::max(First.Causes, Found.Causes);
    First.IsOverloaded |= Found.IsOverloaded;
  }
  Findings.clear();
  append_range(Findings, make_second_range(Merged));
}

void Report::normalize() {
  FindingCounts Seen;
  for (std::vector<Finding> *List : {&Findings, &Errors}) {
    sortAndMerge(*List);
    for (Finding &Found : *List) {
      const FindingKey Key = keyOf(Found);
      Found.Fingerprint = fingerprint(Key, Seen[Key]++);
    }
  }
}

std::string Report::portablePath(StringRef File) const {
  return toUnicode(relativePath(File, Root));
}

FindingKey Report::keyOf(const Finding &Found) const {
  return {portablePath(Found.Where.File), Found.Function, Found.Check,
          Found.Code};
}

ExitStatus Report::status() const {
  if (!Gaps.empty())
    return ExitStatus::Incomplete;
  return Findings.empty() ? ExitStatus::Clean : ExitStatus::Findings;
}

} // namespace awaitlint::cli
