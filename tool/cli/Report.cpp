//===--- Report.cpp - The merged results of a run -------------------------===//

#include "tool/cli/Report.h"
#include <tuple>

using namespace llvm;
using clang::tooling::Diagnostic;

namespace awaitlint {

bool DiagnosticOrder::operator()(const Diagnostic &Left,
                                 const Diagnostic &Right) const {
  auto Key = [](const Diagnostic &Diag) {
    return std::tie(Diag.Message.FilePath, Diag.Message.FileOffset,
                    Diag.DiagnosticName, Diag.Message.Message);
  };
  return Key(Left) < Key(Right);
}

void Report::add(StringRef File, Expected<JobResult> Result) {
  if (!Result) {
    Gaps.insert(
        ("'" + File + "' was not analysed: " + toString(Result.takeError()))
            .str());
    return;
  }
  if (!Result->Failures.empty())
    Gaps.insert(("'" + File + "' was not fully analysed").str());
  Findings.insert(Result->Findings.begin(), Result->Findings.end());
  Failures.insert(Result->Failures.begin(), Result->Failures.end());
  Dump += Result->Dump;
}

ExitStatus Report::status() const {
  if (!Gaps.empty())
    return ExitStatus::Incomplete;
  return Findings.empty() ? ExitStatus::Clean : ExitStatus::Findings;
}

} // namespace awaitlint
