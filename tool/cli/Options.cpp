//===--- Options.cpp - What the command line asks for ---------------------===//

#include "tool/cli/Options.h"
#include "tool/cli/Files.h"
#include "tool/cli/Installation.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace awaitlint::cli {

static constexpr StringLiteral Overview =
    "finds the bugs of C++20 coroutine code that compile cleanly\n\n"
    "With no PATH, lints the project of the nearest compile_commands.json.\n"
    "Exits with 0 if the code is clean, 1 if there are warnings, and 2 if\n"
    "something was not analysed or the call was wrong.\n";

namespace {

enum class DumpKind { Events, Summaries };

/// The options are members, not globals, so that they can be registered after
/// LLVM's, some of the same names, have been cleared away.
struct Syntax {
  using Text = cl::opt<std::string>;
  using Texts = cl::list<std::string>;

  cl::SubCommand Explain{"explain", "Print the page of a check"};
  Text Check{cl::Positional, cl::desc("CHECK"), cl::sub(Explain)};
  cl::SubCommand Init{"init", "Write the settings that awaitlint-clangd needs"};

  cl::SubCommand Coverage{
      "coverage", "List what was not understood, as a model to start from"};
  /// For the options that say what is parsed, and how.
  cl::SubCommandGroup Parsing{&cl::SubCommand::getTopLevel(), &Coverage};

  cl::SubCommand Merge{"merge", "Report on the parts that --shard has written"};
  Texts Parts{cl::Positional, cl::desc("PART..."), cl::sub(Merge)};
  /// For the options that say what is reported, and how.
  cl::SubCommandGroup Reporting{&cl::SubCommand::getTopLevel(), &Merge};
  cl::SubCommandGroup Running{&cl::SubCommand::getTopLevel(), &Coverage,
                              &Merge};

  Texts Paths{cl::Positional, cl::desc("[PATH...] [-- COMPILER FLAGS]"),
              cl::sub(Parsing)};
  Text Database{"p", cl::value_desc("DIR"), cl::sub(Parsing),
                cl::desc("Take the flags from DIR/compile_commands.json")};
  Texts Excluded{"exclude", cl::value_desc("GLOB"), cl::sub(Running),
                 cl::desc("Leave out these files or folders; may be repeated")};
  Text Root{"root", cl::value_desc("DIR"), cl::sub(Running),
            cl::desc("Give paths from DIR (default: the git repository)")};

  Text Checks{"checks", cl::sub(Reporting), cl::value_desc("GLOBS"),
              cl::desc("Run only these checks, separated by commas;\n"
                       "a leading '-' turns a check off")};
  Text Config{"config", cl::value_desc("YAML"), cl::sub(Parsing),
              cl::desc("Use this configuration instead of .clang-tidy")};
  cl::opt<bool> Strict{"strict", cl::sub(Reporting),
                       cl::desc("Fail on remarks too")};
  Text HeaderFilter{"header-filter", cl::sub(Reporting),
                    cl::value_desc("REGEX"),
                    cl::desc("Report only in the headers that match")};
  Texts WithoutModels{"without-model", cl::value_desc("NAME"),
                      cl::CommaSeparated, cl::sub(Parsing),
                      cl::desc("Infer what this built-in model would say")};
  Texts Models{"model", cl::value_desc("FILE"), cl::sub(Parsing),
               cl::desc("Read the model of a library; may be repeated")};
  Text VerifyModel{"verify-model", cl::value_desc("NAME"),
                   cl::desc("Compare this model with what a file declares")};
  cl::opt<DumpKind> Dump{
      "dump", cl::desc("Print what the analysis sees"),
      cl::values(clEnumValN(DumpKind::Events, "events",
                            "the async events of each function"),
                 clEnumValN(DumpKind::Summaries, "summaries",
                            "what each function does for its callers"))};

  cl::opt<unsigned> Parallelism{
      "j", cl::Prefix, cl::sub(Running), cl::value_desc("N"),
      cl::desc("Lint N files at once (default: what cores and memory allow)")};
  cl::opt<unsigned> TimeLimit{
      "time-limit", cl::value_desc("SECONDS"), cl::init(300), cl::sub(Running),
      cl::desc("The CPU time that a file may take (default: 300; 0: any)")};
  cl::opt<bool> Profile{"profile", cl::ReallyHidden};
  Text Worker{WorkerOption, cl::ReallyHidden};
  cl::opt<bool> FullParse{
      "full-parse", cl::sub(Parsing),
      cl::desc("Skip no function body, and precompile nothing")};
  cl::opt<bool> NoCache{"no-cache", cl::sub(Running),
                        cl::desc("Neither read nor write the cache")};
  Text CacheFolder{
      "cache-dir", cl::sub(Running), cl::value_desc("DIR"),
      cl::desc("Keep the cache in DIR (default: $XDG_CACHE_HOME/awaitlint)")};
  cl::opt<unsigned> CacheSize{
      "cache-size", cl::sub(Reporting), cl::value_desc("MB"), cl::init(2000),
      cl::desc("Prune the cache to this size (default: 2000)")};

  Text Shard{
      "shard", cl::value_desc("I/N"),
      cl::desc("Parse share I of N, and write it to --output for 'merge'")};

  Text Baseline{"baseline", cl::sub(Reporting), cl::value_desc("FILE"),
                cl::desc("Report only the findings that FILE lacks")};
  Text NewBaseline{"write-baseline", cl::sub(Reporting), cl::value_desc("FILE"),
                   cl::desc("Record all findings in FILE")};
  Text Revision{"diff", cl::sub(Reporting), cl::value_desc("REV"),
                cl::desc("Report only what the changes since REV touch")};
  cl::opt<bool> Fix{
      "fix", cl::desc("Apply the fixes that can't change a correct program")};
  cl::opt<bool> UnsafeFixes{
      "unsafe-fixes",
      cl::desc("With --fix, also apply those that need a review")};

  cl::opt<OutputFormat> Format{
      "format", cl::sub(Reporting), cl::desc("The format of the report"),
      cl::values(
          clEnumValN(OutputFormat::Text, "text", "as a compiler (default)"),
          clEnumValN(OutputFormat::Json, "json", "for scripts"),
          clEnumValN(OutputFormat::Sarif, "sarif", "SARIF 2.1.0"),
          clEnumValN(OutputFormat::GitLab, "gitlab", "GitLab Code Quality"),
          clEnumValN(OutputFormat::GitHub, "github",
                     "annotations in GitHub Actions"),
          clEnumValN(OutputFormat::Html, "html",
                     "one page to read in a browser"))};
  Text Output{"output", cl::sub(Reporting), cl::value_desc("FILE"),
              cl::desc("Write the report to FILE")};
  cl::opt<ColorChoice> Color{
      "color", cl::sub(Reporting), cl::desc("When to colour the text"),
      cl::values(clEnumValN(ColorChoice::Auto, "auto",
                            "on a terminal, without NO_COLOR (default)"),
                 clEnumValN(ColorChoice::Always, "always", ""),
                 clEnumValN(ColorChoice::Never, "never", ""))};
  cl::opt<bool> Quiet{"quiet", cl::sub(Reporting),
                      cl::desc("Print no progress and no summary")};
  cl::opt<bool> Stats{
      "stats", cl::sub(Reporting),
      cl::desc("Count the unknown callees, and the results from the cache")};

  cl::opt<bool> ListChecks{"list-checks", cl::desc("List the checks")};
  cl::opt<bool> ListModels{"list-models", cl::desc("List the built-in models")};
  cl::opt<bool> PluginPath{
      "plugin-path", cl::desc("Print the path of the plugin for clang-tidy")};
  cl::opt<bool> LLVMVersion{
      "llvm-version",
      cl::desc("Print the version of clang-tidy that the plugin needs")};
  cl::opt<bool> Version{"version", cl::desc("Print the version")};
  cl::opt<bool> Help{"help", cl::desc("Print this help"),
                     cl::sub(cl::SubCommand::getAll())};
  cl::alias ShortHelp{"h", cl::aliasopt(Help), cl::Hidden};
};

} // namespace

static std::optional<std::string> ifGiven(const Syntax::Text &Option) {
  if (Option.getNumOccurrences() == 0)
    return std::nullopt;
  return Option.getValue();
}

static Command chooseCommand(const Syntax &Given) {
  if (Given.Help)
    return Command::Help;
  if (Given.Version)
    return Command::Version;
  if (Given.ListChecks)
    return Command::ListChecks;
  if (Given.ListModels)
    return Command::ListModels;
  if (Given.Coverage)
    return Command::Coverage;
  if (Given.Merge)
    return Command::Merge;
  if (Given.PluginPath)
    return Command::PluginPath;
  if (Given.LLVMVersion)
    return Command::LLVMVersion;
  if (Given.Init)
    return Command::Init;
  if (Given.Explain)
    return Command::Explain;
  return ifGiven(Given.Worker) ? Command::Work : Command::Lint;
}

static std::optional<std::string> chooseCacheFolder(const Syntax &Given) {
  // A dump is the workers' output, which the cache doesn't hold.
  if (Given.NoCache || Given.Dump.getNumOccurrences())
    return std::nullopt;
  if (ifGiven(Given.CacheFolder))
    return canonicalPath(Given.CacheFolder);
  // An empty or relative value counts as unset, but not to LLVM.
  const std::string Chosen =
      sys::Process::GetEnv("XDG_CACHE_HOME").value_or("");
  if (sys::path::is_absolute(Chosen))
    return canonicalPath(Chosen + "/awaitlint");
  SmallString<128> Home;
  if (!sys::path::home_directory(Home) || !sys::path::is_absolute(Home))
    return std::nullopt;
  return canonicalPath(Home + "/.cache/awaitlint");
}

static Options toOptions(const Syntax &Given) {
  Options Result;
  Result.Action = chooseCommand(Given);
  Result.Operand = Given.Explain ? Given.Check : Given.Worker;

  Result.Files.Paths.assign(Given.Paths.begin(), Given.Paths.end());
  Result.Files.Excluded.assign(Given.Excluded.begin(), Given.Excluded.end());
  Result.Files.DatabasePath = ifGiven(Given.Database);
  Result.Files.Root = ifGiven(Given.Root);

  Result.Checks.Checks = Given.Checks;
  Result.Checks.Config = ifGiven(Given.Config);
  Result.Checks.HeaderFilter = ifGiven(Given.HeaderFilter);
  Result.Checks.Strict = Given.Strict;
  Result.Checks.VerifyModel = Given.VerifyModel;
  Result.Checks.WithoutModels.assign(Given.WithoutModels.begin(),
                                     Given.WithoutModels.end());
  if (Given.Dump.getNumOccurrences())
    Result.Checks.Dump =
        Given.Dump == DumpKind::Events ? "events" : "summaries";
  for (const std::string &Model : Given.Models)
    Result.Checks.Models.push_back(canonicalPath(Model));

  Result.Workers.Parallelism = Given.Parallelism;
  Result.Workers.TimeLimit = std::chrono::seconds(Given.TimeLimit.getValue());
  // Verification looks through the library's own instantiations, and the
  // shortcuts rely on the built-in models.
  Result.FullParse = Given.FullParse || !Given.WithoutModels.empty() ||
                     !Given.VerifyModel.empty();
  Result.CacheFolder = chooseCacheFolder(Given);
  Result.CacheBytes = Given.CacheSize * uint64_t{1000000};

  Result.Parts.assign(Given.Parts.begin(), Given.Parts.end());
  Result.BaselinePath = ifGiven(Given.Baseline);
  Result.NewBaselinePath = ifGiven(Given.NewBaseline);
  Result.Revision = ifGiven(Given.Revision);
  Result.Fix = Given.Fix;
  Result.UnsafeFixes = Given.UnsafeFixes;

  Result.Format = Given.Format;
  if (Given.Output != "-")
    Result.OutputPath = ifGiven(Given.Output);
  Result.Color = Given.Color;
  Result.Quiet = Given.Quiet;
  Result.Stats = Given.Stats;
  Result.Profile = Given.Profile;
  return Result;
}

static Error validate(const Syntax &Given) {
  // An unset variable in a script must not change what the gate looks at.
  for (const Syntax::Text *Option :
       {&Given.Database, &Given.Root, &Given.Baseline, &Given.NewBaseline,
        &Given.Revision, &Given.Output, &Given.CacheFolder})
    if (ifGiven(*Option) == "")
      return createStringError((Option == &Given.Database ? "-" : "--") +
                               Option->ArgStr + " has an empty value");
  if (ifGiven(Given.Root) && !sys::fs::is_directory(Given.Root))
    return createStringError("--root '" + Given.Root + "' is not a folder");
  if (ifGiven(Given.NewBaseline) &&
      (ifGiven(Given.Baseline) || ifGiven(Given.Revision) || Given.Fix))
    return createStringError("--write-baseline records all findings, so it "
                             "can't go with --baseline, --diff or --fix");
  if (Given.UnsafeFixes && !Given.Fix)
    return createStringError("--unsafe-fixes goes only with --fix");
  if (Given.Dump.getNumOccurrences() && Given.Format != OutputFormat::Text)
    return createStringError("--dump goes only with --format=text");
  return Error::success();
}

static Error readShard(const Syntax &Given, Options &Result) {
  if (!ifGiven(Given.Shard))
    return Error::success();
  const auto [Number, Count] = StringRef(Given.Shard).split('/');
  if (Number.getAsInteger(10, Result.ShardNumber) ||
      Count.getAsInteger(10, Result.ShardCount) || Result.ShardNumber == 0 ||
      Result.ShardNumber > Result.ShardCount)
    return createStringError("--shard is '" + Given.Shard +
                             "'; expected I/N, with I from 1 to N");
  if (!Result.OutputPath)
    return createStringError("--shard needs --output, the file for its part");
  for (const cl::Option *Option : std::initializer_list<const cl::Option *>{
           &Given.Baseline, &Given.NewBaseline, &Given.Revision, &Given.Format})
    if (Option->getNumOccurrences() != 0)
      return createStringError("a shard reports nothing; give --" +
                               Option->ArgStr + " to 'awaitlint merge'");
  if (Given.Fix || Given.Dump.getNumOccurrences() || ifGiven(Given.VerifyModel))
    return createStringError(
        "--shard can't go with --fix, --dump or --verify-model");
  return Error::success();
}

Error parseOptions(ArrayRef<const char *> Arguments, Options &Result) {
  // The first call makes LLVM register the options that it makes lazily.
  std::ignore = cl::getRegisteredOptions();
  cl::ResetCommandLineParser();
  static const Syntax &Given = *new Syntax;

  const ArrayRef<const char *> Own =
      Arguments.take_until([](StringRef Argument) { return Argument == "--"; });
  const bool IsValid = cl::ParseCommandLineOptions(
      static_cast<int>(Own.size()), Own.data(), Overview, &errs());
  Result = toOptions(Given);
  for (StringRef Argument : Arguments)
    if (Argument.consume_front("@"))
      Result.ResponseFiles.push_back(Argument.str());
  if (!IsValid)
    return createStringError("the call is wrong; see 'awaitlint --help'");
  if (Error E = validate(Given))
    return E;
  if (Error E = readShard(Given, Result))
    return E;

  if (Given.Merge && Own.size() < Arguments.size())
    return createStringError(
        "'merge' parses nothing, and takes no compiler flags");
  if (Own.size() < Arguments.size()) {
    SmallVector<const char *> Flags(Arguments.drop_front(Own.size() + 1));
    BumpPtrAllocator Words;
    if (Error E = cl::ExpansionContext(Words, cl::TokenizeGNUCommandLine)
                      .expandResponseFiles(Flags))
      return E;
    Result.Files.CompilerFlags.emplace(Flags.begin(), Flags.end());
  }
  Result.Workers.Executable = findOwnExecutable();
  return Error::success();
}

void printHelp() { cl::PrintHelpMessage(); }

} // namespace awaitlint::cli
