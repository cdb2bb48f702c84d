//===--- Configuration.cpp - The options of each source file --------------===//

#include "tool/cli/project/Configuration.h"
#include "tool/cli/project/CheckSelection.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

using namespace clang::tidy;
using namespace llvm;

namespace awaitlint::cli {

/// clang-tidy takes an invalid filter to match no header, which hides findings.
static Error validateFilter(const std::optional<std::string> &Filter) {
  std::string Reason;
  if (!Filter || Filter->empty() || Regex(*Filter).isValid(Reason))
    return Error::success();
  return createStringError("invalid header filter '" + *Filter +
                           "': " + Reason);
}

static Expected<std::string> selectChecks(StringRef Configured,
                                          StringRef Requested, StringRef File) {
  CheckSelection Selection;
  if (Error E = Selection.applyConfiguration(Configured))
    return createStringError("in the configuration of '" + File +
                             "': " + toString(std::move(E)));
  if (Error E = Selection.applyCommandLine(Requested))
    return E;
  if (Selection.checks().empty())
    return createStringError("no check is enabled for '" + File + "'");
  return Selection.toGlobs();
}

Configuration::Configuration(ConfigurationFlags Flags)
    : FileOptionsProvider({}, ClangTidyOptions::getDefaults(), {}),
      Flags(std::move(Flags)) {
  ConfigHandlers = {
      {".clang-tidy", [this](MemoryBufferRef Text) { return parse(Text); }}};
  if (this->Flags.Config)
    InlineConfig = parse({*this->Flags.Config, "--config"});
}

ClangTidyOptions Configuration::parse(MemoryBufferRef Text) {
  auto Record = [&](const SMDiagnostic &Diag) {
    if (Mistake.empty())
      Mistake =
          formatv("{0}:{1}:{2}: {3}", Diag.getFilename(), Diag.getLineNo(),
                  Diag.getColumnNo() + 1, Diag.getMessage());
  };
  ErrorOr<ClangTidyOptions> Options = parseConfigurationWithDiags(Text, Record);
  if (Options)
    return std::move(*Options);
  if (Mistake.empty())
    Mistake = (Text.getBufferIdentifier() + ": invalid configuration").str();
  return {};
}

Expected<ClangTidyOptions> Configuration::read(StringRef File) {
  const bool ReadFiles =
      !InlineConfig || InlineConfig->InheritParentConfig.value_or(false);
  ClangTidyOptions Options =
      ReadFiles ? getOptions(File) : ClangTidyOptions::getDefaults();
  if (!Mistake.empty())
    return createStringError(Mistake);
  if (InlineConfig)
    Options.mergeWith(*InlineConfig, /*Order=*/0);
  return Options;
}

Expected<ClangTidyOptions> Configuration::forFile(StringRef File) {
  ClangTidyOptions Options;
  if (Error E = read(File).moveInto(Options))
    return E;

  if (Error E = selectChecks(Options.Checks.value_or(""), Flags.Checks, File)
                    .moveInto(Options.Checks))
    return E;

  if (Flags.HeaderFilter)
    Options.HeaderFilterRegex = Flags.HeaderFilter;
  if (Error E = validateFilter(Options.HeaderFilterRegex))
    return E;
  if (Error E = validateFilter(Options.ExcludeHeaderFilterRegex))
    return E;

  for (const std::string &Model : Flags.Models) {
    std::string &Models = Options.CheckOptions["awaitlint.Models"].Value;
    Models += Models.empty() ? Model : ";" + Model;
  }
  if (Flags.Dump)
    Options.CheckOptions["awaitlint.Dump"].Value = *Flags.Dump;
  if (!Flags.VerifyModel.empty())
    Options.CheckOptions["awaitlint.VerifyModel"].Value = Flags.VerifyModel;
  return Options;
}

} // namespace awaitlint::cli
