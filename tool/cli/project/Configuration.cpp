//===--- Configuration.cpp - The options of each source file --------------===//

#include "tool/cli/project/Configuration.h"
#include "checks/tidy/Settings.h"
#include "tool/cli/project/CheckSelection.h"
#include "tool/cli/project/ConfigurationFile.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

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

Expected<ClangTidyOptions> Configuration::ofFolder(StringRef Folder) {
  if (Folder.empty())
    return ClangTidyOptions::getDefaults();
  if (const auto Known = ByFolder.find(Folder); Known != ByFolder.end())
    return Known->second;

  SmallString<256> Path(Folder);
  sys::path::append(Path, ".clang-tidy");
  std::optional<ClangTidyOptions> Own;
  if (Error E = readConfigurationFile(Path).moveInto(Own))
    return E;
  const bool Inherits = !Own || Own->InheritParentConfig.value_or(false);
  Expected<ClangTidyOptions> Options =
      ofFolder(Inherits ? sys::path::parent_path(Folder) : "");
  if (!Options)
    return Options;
  if (Own)
    Options->mergeWith(*Own, /*Order=*/0);
  return ByFolder[Folder.str()] = std::move(*Options);
}

Expected<ClangTidyOptions> Configuration::read(StringRef File) {
  SmallString<256> Folder(sys::path::parent_path(File));
  sys::path::remove_dots(Folder, /*remove_dot_dot=*/true);
  if (!Flags.Config)
    return ofFolder(Folder);

  Expected<ClangTidyOptions> Inline =
      parseConfigurationText(*Flags.Config, "--config");
  if (!Inline)
    return Inline;
  Expected<ClangTidyOptions> Options =
      ofFolder(Inline->InheritParentConfig.value_or(false) ? Folder.str() : "");
  if (Options)
    Options->mergeWith(*Inline, /*Order=*/0);
  return Options;
}

Error applyFlags(const ConfigurationFlags &Flags, StringRef File,
                 ClangTidyOptions &Options) {

  if (Error E = selectChecks(Options.Checks.value_or(""), Flags.Checks, File)
                    .moveInto(Options.Checks))
    return E;

  Options.WarningsAsErrors =
      expandShortNames(Options.WarningsAsErrors.value_or(""));

  if (Flags.HeaderFilter)
    Options.HeaderFilterRegex = Flags.HeaderFilter;
  if (Error E = validateFilter(Options.HeaderFilterRegex))
    return E;
  if (Error E = validateFilter(Options.ExcludeHeaderFilterRegex))
    return E;

  if (Flags.Strict)
    Options.CheckOptions["awaitlint.Strict"].Value = "true";
  if (Flags.Dump)
    Options.CheckOptions["awaitlint.Dump"].Value = *Flags.Dump;
  if (!Flags.WithoutModels.empty())
    Options.CheckOptions["awaitlint.WithoutModels"].Value =
        join(Flags.WithoutModels, "\n");
  if (!Flags.VerifyModel.empty())
    Options.CheckOptions["awaitlint.VerifyModel"].Value = Flags.VerifyModel;
  return Error::success();
}

Expected<ClangTidyOptions> Configuration::forFile(StringRef File) {
  ClangTidyOptions Options;
  if (Error E = read(File).moveInto(Options))
    return E;
  if (Error E = applyFlags(Flags, File, Options))
    return E;
  return Options;
}

} // namespace awaitlint::cli
