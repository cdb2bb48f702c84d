//===--- Collector.h - Turns Clang's diagnostics into a result --*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_WORKER_COLLECTOR_H
#define AWAITLINT_TOOL_CLI_WORKER_COLLECTOR_H

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "tool/cli/worker/Job.h"
#include <map>

namespace clang {
class CompilerInstance;
} // namespace clang

namespace awaitlint::cli {

/// Leaves `NOLINT` to clang-tidy, but applies the header filters itself, so
/// that what they hide can be counted.
class Collector : public clang::tidy::ClangTidyDiagnosticConsumer {
public:
  /// The options of \p Work for the context, with its filters turned off.
  static clang::tidy::ClangTidyOptions unfiltered(const Job &Work);

  Collector(clang::tidy::ClangTidyContext &Context, const Job &Work);

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// Moves the diagnostics so far into \p Result. Without \p Compiler they get
  /// no locations.
  void collect(const clang::CompilerInstance *Compiler, JobResult &Result);

private:
  /// A finding is as visible as the most visible of its locations.
  enum class Visibility { Foreign, Filtered, Shown };

  struct Details {
    Visibility Seen = Visibility::Foreign;
    unsigned Causes = 1;
  };

  Visibility visibilityOf(clang::SourceLocation Location,
                          const clang::SourceManager &Sources) const;

  clang::tidy::ClangTidyContext &Context;
  const Job &Work;
  llvm::Regex Included, Excluded;
  /// By check, file and offset.
  std::map<std::tuple<std::string, std::string, unsigned>, Details> Findings;
  /// The finding that the next note belongs to.
  Details *Last = nullptr;
  bool HasCompileError = false;
  /// Whether the last diagnostic was ignored, and its notes with it.
  bool IsDropping = false;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_WORKER_COLLECTOR_H
