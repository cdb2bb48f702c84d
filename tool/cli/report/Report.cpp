//===--- Report.cpp - The merged results of a run -------------------------===//

#include "tool/cli/report/Report.h"
#include "tool/cli/Files.h"
#include "tool/cli/report/Fixes.h"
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
    // A fix must be right for every source.
    if (const auto Fix = fixOf(First), Other = fixOf(Found);
        Fix &&
        (!Other || Fix->IsSafe != Other->IsSafe || Fix->Edits != Other->Edits))
      dropFix(First);
    First.Causes = std::max(First.Causes, Found.Causes);
    First.IsRemark &= Found.IsRemark;
    First.Fails |= Found.Fails;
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

std::vector<std::vector<const Finding *>> Report::byCause() const {
  std::vector<std::vector<const Finding *>> Groups;
  std::map<std::tuple<Span, std::string, bool, bool>, size_t> Numbers;
  for (const Finding &Found : Findings) {
    size_t Number = Groups.size();
    if (!Found.Cause.File.empty())
      Number = Numbers
                   .try_emplace({Found.Cause, Found.Check, Found.IsRemark,
                                 Found.IsPromoted},
                                Number)
                   .first->second;
    (Number == Groups.size() ? Groups.emplace_back() : Groups[Number])
        .push_back(&Found);
  }
  return Groups;
}

ExitStatus Report::status() const {
  if (!Gaps.empty())
    return ExitStatus::Incomplete;
  return any_of(Findings, std::mem_fn(&Finding::Fails)) ? ExitStatus::Findings
                                                        : ExitStatus::Clean;
}

} // namespace awaitlint::cli
