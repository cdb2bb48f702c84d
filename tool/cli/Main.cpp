//===--- Main.cpp - The awaitlint command ---------------------------------===//

#include "checks/model/Model.h"
#include "checks/tidy/Settings.h"
#include "tool/cli/CheckPages.h"
#include "tool/cli/Gate.h"
#include "tool/cli/Init.h"
#include "tool/cli/Installation.h"
#include "tool/cli/OutputFiles.h"
#include "tool/cli/project/CheckSelection.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/TargetSelect.h"
#include <csignal>

using namespace awaitlint::cli;
using namespace llvm;

static Error explain(StringRef Check) {
  if (const auto Page = findCheckPage(awaitlint::fullNameOf(Check))) {
    outs() << *Page;
    return Error::success();
  }
  return createStringError("unknown check '" + Check + "'; the checks are " +
                           join(getRegisteredChecks(), ", "));
}

/// clang-tidy would pass every file without the plugin, so its absence is loud.
static Error printPluginPath() {
  const std::string Path = findPrefix() + "/lib/awaitlint-tidy.so";
  if (!sys::fs::exists(Path))
    return createStringError("the plugin is missing: '" + Path + "'");
  outs() << Path << '\n';
  return Error::success();
}

static Error runAuxiliary(const Options &Call) {
  switch (Call.Action) {
  case Command::Explain:
    return explain(Call.Operand);
  case Command::Init:
    return initializeFolder(outs());
  case Command::PluginPath:
    return printPluginPath();
  case Command::LLVMVersion:
    outs() << LLVM_VERSION_MAJOR << '\n';
    break;
  case Command::Help:
    printHelp();
    break;
  case Command::ListChecks:
    outs() << join(getRegisteredChecks(), "\n") << '\n';
    break;
  case Command::ListModels:
    for (const auto &[Name, Title] : awaitlint::Model::builtins())
      outs() << left_justify(Name, 18) << Title << '\n';
    break;
  case Command::Version:
    outs() << "awaitlint " AWAITLINT_VERSION " (LLVM " LLVM_VERSION_STRING
              ")\n";
    break;
  case Command::Lint:
  case Command::Merge:
  case Command::Coverage:
  case Command::Work:
    llvm_unreachable("not an auxiliary command");
  }
  return Error::success();
}

static Expected<ExitStatus> run(ArrayRef<const char *> Arguments) {
  Options Call;
  if (Error E = parseOptions(Arguments, Call))
    return abandonOutputFile(Call, std::move(E));
  if (Call.Action == Command::Lint || Call.Action == Command::Merge) {
    Expected<ExitStatus> Status = runGate(Call);
    if (!Status)
      return abandonOutputFile(Call, Status.takeError());
    return Status;
  }
  if (Call.Action == Command::Coverage)
    return runCoverage(Call);
  if (Call.Action == Command::Work) {
    // The parent words the error, with the name of the file.
    if (Error E = serveAsWorker(Call.Operand)) {
      errs() << toString(std::move(E));
      return ExitStatus::Incomplete;
    }
    return ExitStatus::Clean;
  }
  if (Error E = runAuxiliary(Call))
    return E;
  return ExitStatus::Clean;
}

/// Left alone, a failed stream would exit with 1, which means findings.
static Error flushOutput() {
  outs().flush();
  const std::error_code Code = outs().error();
  outs().clear_error();
  return Code ? createStringError("cannot write the output: " + Code.message())
              : Error::success();
}

static bool isIgnored(int Signal) {
  struct sigaction Current = {};
  return ::sigaction(Signal, nullptr, &Current) == 0 &&
         Current.sa_handler == SIG_IGN;
}

int main(int Argc, const char **Argv) {
  // LLVM installs its handlers also over what `nohup` or a shell ignores.
  const SmallVector<int> Ignored =
      filter_to_vector(std::array{SIGHUP, SIGINT, SIGQUIT}, isIgnored);
  const InitLLVM Init(Argc, Argv);
  for (const int Signal : Ignored)
    std::signal(Signal, SIG_IGN);
  setBugReportMsg("awaitlint crashed; please report this with the source file "
                  "and its flags.\n");
  // Cross-compilers' names and inline assembly are parsed by their targets.
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();
  InitializeAllAsmParsers();

  ExitStatus Status = ExitStatus::Incomplete;
  Error Failure = run(ArrayRef(Argv, Argc)).moveInto(Status);
  if (Error E = joinErrors(std::move(Failure), flushOutput())) {
    errs() << "awaitlint: error: " << toString(std::move(E)) << '\n';
    Status = ExitStatus::Incomplete;
  }
  return to_underlying(Status);
}
