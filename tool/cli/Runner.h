//===--- Runner.h - Gets the results of jobs the fastest way ----*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_RUNNER_H
#define AWAITLINT_TOOL_CLI_RUNNER_H

#include "tool/cli/Files.h"
#include "tool/cli/Options.h"
#include "tool/cli/cache/Store.h"
#include "tool/cli/report/Report.h"

namespace awaitlint::cli {

/// Takes results from the cache, and has workers find the rest. A job that goes
/// wrong with the parsing shortcuts is done again without them.
class Runner {
public:
  static llvm::Expected<Runner> create(const Options &Call, std::string Root);

  /// Calls \p Deliver once for each job, in any order.
  llvm::Error run(llvm::StringRef Activity, llvm::ArrayRef<Job> Jobs,
                  Delivery Deliver);

  /// The same for jobs that solve the \p Bundles of a packed library.
  llvm::Error solve(llvm::ArrayRef<Job> Jobs, llvm::StringRef Bundles,
                    Delivery Deliver);

  /// Has those jobs read \p Texts in place of the files on the disk.
  void substitute(const FileTexts &Texts);

  /// Brings the cache back within its limit, and says where results came from.
  Effort finish();

private:
  Runner(const Options &Call, std::string Root)
      : Call(Call), Root(std::move(Root)) {}

  llvm::Error dispatch(llvm::StringRef Activity, llvm::ArrayRef<Job> Jobs,
                       Delivery Deliver, llvm::StringRef Bundles = {}) const;

  const Options &Call;
  std::string Root;
  std::string Tool;
  std::string Copies;
  std::optional<Store> Cache;
  bool CanWrite = false;
  Effort Spent;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_RUNNER_H
