//===--- Main.cpp - The awaitlint command ---------------------------------===//

#include "checks/model/Model.h"
#include "tool/cli/CompileCommands.h"
#include "tool/cli/Configuration.h"
#include "tool/cli/Report.h"
#include "tool/cli/TextOutput.h"
#include "tool/cli/Workers.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/WithColor.h"

using namespace awaitlint;
using namespace llvm;
using clang::tooling::CompilationDatabase;
using clang::tooling::CompileCommand;

static constexpr StringLiteral Overview =
    "finds the bugs of C++20 coroutine code that compile cleanly\n\n"
    "Exits with 0 if the code is clean, 1 if there are findings, and 2 if\n"
    "something was not analysed or the call was wrong.\n";

static cl::OptionCategory Category("awaitlint options");

static cl::list<std::string> Paths(cl::Positional,
                                   cl::desc("[FILE...] [-- COMPILER FLAGS]"),
                                   cl::cat(Category));

static cl::opt<std::string>
    BuildDirectory("p", cl::value_desc("DIR"), cl::cat(Category),
                   cl::desc("Take the flags from DIR/compile_commands.json;\n"
                            "with no FILE, lint all of its files"));

static cl::opt<std::string>
    Checks("checks", cl::value_desc("GLOBS"), cl::cat(Category),
           cl::desc("Run only these checks, separated by commas;\n"
                    "a leading '-' turns a check off"));

static cl::opt<std::string>
    Config("config", cl::value_desc("YAML"), cl::cat(Category),
           cl::desc("Use this configuration instead of .clang-tidy"));

static cl::opt<std::string>
    HeaderFilter("header-filter", cl::value_desc("REGEX"), cl::cat(Category),
                 cl::desc("Report findings only in the headers that match"));

static cl::list<std::string>
    Models("model", cl::value_desc("FILE"), cl::cat(Category),
           cl::desc("Read the model of a library; may be repeated"));

static cl::opt<std::string> VerifyModel(
    "verify-model", cl::value_desc("NAME"), cl::cat(Category),
    cl::desc("List the names in this model that a file doesn't declare"));

namespace {
enum class DumpKind { Events, Summaries };
} // namespace

static cl::opt<DumpKind>
    Dump("dump", cl::cat(Category), cl::desc("Print what the analysis sees"),
         cl::values(clEnumValN(DumpKind::Events, "events",
                               "the async events of each function"),
                    clEnumValN(DumpKind::Summaries, "summaries",
                               "what each function does for its callers")));

static cl::opt<unsigned>
    Parallelism("j", cl::Prefix, cl::value_desc("N"), cl::cat(Category),
                cl::desc("Lint N files at once (default: one for each core)"));

static cl::opt<std::string> WorkerResultPath(WorkerOption, cl::ReallyHidden);

/// Compiler flags are absent without `--`, and empty with nothing after it.
using CompilerFlags = std::optional<ArrayRef<const char *>>;

static void printError(const Twine &Message) {
  WithColor::error(errs(), "awaitlint") << Message << '\n';
}

static Expected<std::string> makeAbsolute(StringRef Path) {
  SmallString<256> Absolute(Path);
  if (const std::error_code Code = sys::fs::make_absolute(Absolute))
    return createFileError(Path, Code);
  sys::path::remove_dots(Absolute);
  return std::string(Absolute);
}

static Expected<ConfigurationFlags> getConfigurationFlags() {
  ConfigurationFlags Flags;
  Flags.Checks = Checks;
  if (Config.getNumOccurrences())
    Flags.Config = Config;
  if (HeaderFilter.getNumOccurrences())
    Flags.HeaderFilter = HeaderFilter;
  Flags.VerifyModel = VerifyModel;
  if (Dump.getNumOccurrences())
    Flags.Dump = Dump == DumpKind::Events ? "events" : "summaries";

  for (const std::string &Path : Models)
    if (Error E = makeAbsolute(Path).moveInto(Flags.Models.emplace_back()))
      return E;
  // The checks would say the same, but only after every file was parsed.
  if (!Flags.Models.empty())
    if (Error E = Model::load(Flags.Models).takeError())
      return E;
  return Flags;
}

static Expected<std::unique_ptr<CompilationDatabase>>
getDatabase(CompilerFlags Flags) {
  if (!BuildDirectory.getNumOccurrences())
    return databaseFromFlags(Flags.value_or(ArrayRef<const char *>()));
  if (Flags)
    return createStringError("give either -p or flags after '--', not both");
  return loadDatabase(BuildDirectory);
}

static Expected<std::vector<std::string>>
getFiles(const CompilationDatabase &Database) {
  std::vector<std::string> Files;
  if (Paths.empty())
    Files = Database.getAllFiles();
  for (const std::string &Path : Paths)
    if (Error E = makeAbsolute(Path).moveInto(Files.emplace_back()))
      return E;
  if (Files.empty())
    return createStringError("no file to lint; see 'awaitlint --help'");

  sort(Files);
  Files.erase(llvm::unique(Files), Files.end());
  return Files;
}

static Expected<std::vector<CompileCommand>>
getCommands(const CompilationDatabase &Database, StringRef File) {
  sys::fs::file_status Status;
  if (const std::error_code Code = sys::fs::status(File, Status))
    return errorCodeToError(Code);
  if (is_directory(Status))
    return createStringError("it is a directory");

  std::vector<CompileCommand> Commands = Database.getCompileCommands(File);
  if (Commands.empty())
    return createStringError("it has no compile command");
  return Commands;
}

/// A mistake in the call or the configuration is returned before any file is
/// parsed. What is wrong with one file goes to \p Results and spares the rest.
static Expected<std::vector<Job>>
planJobs(StringRef Executable, CompilerFlags Flags, Report &Results) {
  ConfigurationFlags Settings;
  if (Error E = getConfigurationFlags().moveInto(Settings))
    return E;
  Configuration Options(std::move(Settings));
  std::unique_ptr<CompilationDatabase> Database;
  if (Error E = getDatabase(Flags).moveInto(Database))
    return E;
  std::vector<std::string> Files;
  if (Error E = getFiles(*Database).moveInto(Files))
    return E;

  SmallString<256> IncludeDirectory =
      sys::path::parent_path(sys::path::parent_path(Executable));
  sys::path::append(IncludeDirectory, "include");

  std::vector<Job> Jobs;
  for (const std::string &File : Files) {
    std::vector<CompileCommand> Commands;
    if (Error E = getCommands(*Database, File).moveInto(Commands)) {
      Results.add(File, std::move(E));
      continue;
    }
    Expected<clang::tidy::ClangTidyOptions> FileOptions = Options.forFile(File);
    if (!FileOptions)
      return FileOptions.takeError();
    for (CompileCommand &Command : Commands) {
      Command.Filename = File;
      adjustForLinting(Command, *FileOptions, IncludeDirectory);
      Jobs.push_back({std::move(Command), *FileOptions});
    }
  }
  return Jobs;
}

static Expected<ExitStatus> run(StringRef Executable, CompilerFlags Flags) {
  if (WorkerResultPath.getNumOccurrences()) {
    if (Error E = serveAsWorker(WorkerResultPath))
      return E;
    return ExitStatus::Clean;
  }

  Report Results;
  Expected<std::vector<Job>> Jobs = planJobs(Executable, Flags, Results);
  if (!Jobs)
    return Jobs.takeError();
  runInWorkers(Executable, *Jobs, Parallelism,
               [&](const Job &Work, Expected<JobResult> Result) {
                 Results.add(Work.Command.Filename, std::move(Result));
               });

  outs() << Results.dump();
  printText(Results);
  outs().flush();
  for (const std::string &Gap : Results.gaps())
    printError(Gap);

  // Left alone, the stream would exit with 1, which means findings.
  if (const std::error_code Code = outs().error()) {
    outs().clear_error();
    return createStringError("cannot write the output: " + Code.message());
  }
  return Results.status();
}

int main(int Argc, const char **Argv) {
  const InitLLVM Init(Argc, Argv);
  setBugReportMsg("awaitlint crashed; please report this with the source file "
                  "and its flags.\n");
  // Cross-compilers' names and inline assembly are parsed by their targets.
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();
  InitializeAllAsmParsers();

  const ArrayRef<const char *> Arguments(Argv, Argc);
  const ArrayRef<const char *> Own =
      Arguments.take_until([](StringRef Argument) { return Argument == "--"; });
  CompilerFlags Flags;
  if (Own.size() < Arguments.size())
    Flags = Arguments.drop_front(Own.size() + 1);

  cl::HideUnrelatedOptions(Category);
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << "awaitlint " AWAITLINT_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  if (!cl::ParseCommandLineOptions(static_cast<int>(Own.size()), Own.data(),
                                   Overview, &errs()))
    return to_underlying(ExitStatus::Incomplete);

  const std::string Executable =
      sys::fs::getMainExecutable(Argv[0], reinterpret_cast<void *>(printError));
  Expected<ExitStatus> Status = run(Executable, Flags);
  if (Status)
    return to_underlying(*Status);
  printError(toString(Status.takeError()));
  return to_underlying(ExitStatus::Incomplete);
}
