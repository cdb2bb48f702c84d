//===--- Collector.h - Turns Clang's diagnostics into a result --*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_WORKER_COLLECTOR_H
#define AWAITLINT_TOOL_CLI_WORKER_COLLECTOR_H

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "tool/cli/worker/FindingBuilder.h"
#include "tool/cli/worker/Job.h"
#include <map>

namespace awaitlint::cli {

/// Leaves `NOLINT` to clang-tidy, but applies the header filters itself, so
/// that what they hide can be counted.
class Collector : public clang::tidy::ClangTidyDiagnosticConsumer {
public:
  Collector(clang::tidy::ClangTidyContext &Context, const Job &Work);

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// Moves the diagnostics so far into \p Result. Without \p Code they get
  /// no locations.
  void collect(const SourceView *Code, JobResult &Result);

private:
  /// A finding is as visible as the most visible of its locations.
  enum class Visibility { Foreign, Filtered, Shown };

  struct Details {
    Visibility Seen = Visibility::Foreign;
    unsigned Causes = 1;
    Span Cause = {};
  };

  Visibility visibilityOf(clang::SourceLocation Location,
                          const clang::SourceManager &Sources) const;

  void noteSilenced(const clang::Diagnostic &Info, bool IsNote);

  clang::tidy::ClangTidyContext &Context;
  const Job &Work;
  llvm::Regex Included, Excluded;
  /// By check, file and offset.
  std::map<std::tuple<std::string, std::string, unsigned>, Details> Findings;
  std::vector<SilencedLine> Silenced;
  /// The finding that the next note belongs to.
  Details *Last = nullptr;
  clang::SourceLocation LastLocation;
  bool HasCompileError = false;
  bool LacksHeader = false;
  /// Whether the last diagnostic was ignored, and its notes with it.
  bool IsDropping = false;
};

/// What the checks of one job report to.
struct TidySetup {
  explicit TidySetup(const Job &Work);

  clang::tidy::ClangTidyContext Context;
  Collector Diagnostics;
  std::optional<clang::DiagnosticsEngine> Engine;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_WORKER_COLLECTOR_H
