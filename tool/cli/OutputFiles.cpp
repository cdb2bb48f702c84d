//===--- OutputFiles.cpp - Guards the files that a run writes -------------===//

#include "tool/cli/OutputFiles.h"
#include "checks/model/Model.h"
#include "tool/cli/Files.h"
#include "tool/cli/project/FileKinds.h"
#include "tool/cli/report/Baseline.h"
#include "tool/cli/shards/Part.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace awaitlint::cli {

static constexpr StringRef Unfinished =
    "awaitlint: error: the run did not finish";

namespace {

/// The output file is something else's, and must stay as it is.
class RefusalError : public ErrorInfo<RefusalError, StringError> {
public:
  using ErrorInfo::ErrorInfo;
  static char ID;
};

char RefusalError::ID;

} // namespace

static Error refuse(StringRef Option, StringRef Path, const Twine &What) {
  return make_error<RefusalError>("--" + Option + " would overwrite '" + Path +
                                      "', which is " + What,
                                  inconvertibleErrorCode());
}

static bool isSameFile(StringRef Left, StringRef Right) {
  return canonicalPath(Left) == canonicalPath(Right) ||
         sys::fs::equivalent(Left, Right);
}

/// Whether writing \p Path destroys what is there, unlike with a pipe.
static bool holdsData(StringRef Path) {
  return sys::fs::is_regular_file(Path) && !Path.starts_with("/dev/fd/") &&
         !Path.starts_with("/dev/std");
}

/// Whether \p Text starts as a report in one of our formats does.
static bool isReport(StringRef Text) {
  static const Regex Pattern(
      R"(^(::(notice|warning|error) title=|)"
      R"(<meta name="generator" content="awaitlint|)"
      R"(.*(remark|warning|error): .*\[[a-z]+-[-,a-z]+\]$|)"
      R"re( +"(check_name|columnKind|errors)": ))re",
      Regex::Newline);
  return Text.empty() || Text == "[]\n" || Text.starts_with(Unfinished) ||
         isPart(Text) || Pattern.match(Text.take_front(4096));
}

/// A JSON report with no findings has all that a baseline needs.
static bool isBaseline(StringRef Text) {
  return !errorToBool(Baseline::parse(Text).takeError()) &&
         !Text.contains("\"notAnalysed\":");
}

/// Says what kind of input \p Path is, as far as that is known before the run.
static std::optional<StringRef> describeInput(const Options &Call,
                                              const std::string &Path) {
  const auto IsSame = [&](StringRef Other) { return isSameFile(Path, Other); };
  const std::string Real = canonicalPath(Path);
  const StringRef Name = sys::path::filename(Real);
  const StringRef Extension = sys::path::extension(Real);
  if (isSourceName(Name) || isHeaderName(Name) ||
      is_contained<StringRef>({".c", ".cu", ".mm"}, Extension) ||
      any_of(Call.Files.Paths, IsSame))
    return "a source file";
  if (Name == "compile_commands.json" ||
      IsSame(Call.Files.DatabasePath.value_or("")))
    return "a compilation database";
  if (Name == ".clang-tidy" || sys::path::filename(Path) == ".clang-tidy")
    return "a configuration";
  if (Call.ShardCount == 0 && isPart(peekFile(Path)))
    return "a shard's part";
  if (Extension == ".rsp" || any_of(Call.ResponseFiles, IsSame))
    return "a response file";
  if (any_of(Call.Checks.Models, IsSame) ||
      ((Extension == ".yaml" || Extension == ".yml") &&
       !errorToBool(Model::load(Real).takeError())))
    return "a model";
  return std::nullopt;
}

static Error checkReportTarget(const Options &Call, const std::string &Path) {
  for (const auto &Other : {Call.BaselinePath, Call.NewBaselinePath})
    if (Other && isSameFile(Path, *Other) &&
        (holdsData(Path) || !sys::fs::exists(Path)))
      return refuse("output", Path, "the baseline");
  if (!holdsData(Path))
    return Error::success();
  if (const std::optional<StringRef> Kind = describeInput(Call, Path))
    return refuse("output", Path, *Kind);
  if (isBaseline(peekFile(Path)))
    return refuse("output", Path, "a baseline");
  return Error::success();
}

static Error checkBaselineTarget(const Options &Call, const std::string &Path) {
  if (!holdsData(Path))
    return Error::success();
  if (const std::optional<StringRef> Kind = describeInput(Call, Path))
    return refuse("write-baseline", Path, *Kind);
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  if (StringRef(*Text).trim().empty() || isBaseline(*Text))
    return Error::success();
  return refuse("write-baseline", Path,
                "not a baseline; if it is a damaged one, delete it first");
}

/// Writes in place, which also works on a full disk.
static void overwrite(StringRef Path, const Twine &Line) {
  std::error_code Code;
  raw_fd_ostream Stream(Path, Code);
  if (!Code)
    Stream << Line << '\n';
  Stream.flush();
  Stream.clear_error();
}

Error claimOutputFiles(const Options &Call) {
  if (Call.OutputPath) {
    const std::string &Path = *Call.OutputPath;
    if (Error E = checkReportTarget(Call, Path))
      return E;
    if (holdsData(Path) && isReport(peekFile(Path)))
      overwrite(Path, Unfinished);
  }
  return Call.NewBaselinePath ? checkBaselineTarget(Call, *Call.NewBaselinePath)
                              : Error::success();
}

Error checkOutputFiles(const Options &Call,
                       const std::set<std::string> &Inputs) {
  for (const auto &[Option, Path] :
       {std::pair("output", Call.OutputPath),
        std::pair("write-baseline", Call.NewBaselinePath)})
    if (Path && holdsData(*Path) && Inputs.contains(canonicalPath(*Path)))
      return refuse(Option, *Path, "an input of this run");
  return Error::success();
}

Error abandonOutputFile(const Options &Call, Error Failure) {
  if (!Call.OutputPath || !holdsData(*Call.OutputPath) ||
      Failure.isA<RefusalError>() || !isReport(peekFile(*Call.OutputPath)) ||
      errorToBool(checkReportTarget(Call, *Call.OutputPath)))
    return Failure;
  const std::string Reason = toString(std::move(Failure));
  overwrite(*Call.OutputPath, Unfinished + ": " + Reason);
  return createStringError(Reason);
}

} // namespace awaitlint::cli
