//===--- Init.cpp - Writes the settings that an editor needs --------------===//

#include "tool/cli/Init.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "clang-tidy/GlobList.h"
#include "tool/cli/Files.h"
#include "tool/cli/project/CheckSelection.h"
#include "tool/cli/project/ConfigurationFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace awaitlint::cli {

static constexpr StringRef TidyFile = ".clang-tidy", ClangdFile = ".clangd";

/// Returns the checks that clangd must add to those of the `.clang-tidy`, so
/// that it runs the same ones as the command line.
static Expected<std::vector<std::string>> setUpTidy(raw_ostream &Log) {
  const bool Exists = sys::fs::exists(TidyFile);
  std::optional<clang::tidy::ClangTidyOptions> Options;
  if (Error E = readConfigurationFile(TidyFile).moveInto(Options))
    return E;
  if (!Exists) {
    if (Error E = writeFile(TidyFile,
                            "InheritParentConfig: true\nChecks: 'async-*'\n"))
      return E;
    Log << "wrote " << TidyFile << '\n';
    return std::vector<std::string>();
  }

  const std::string Globs = Options ? Options->Checks.value_or("") : "";
  CheckSelection Selection;
  if (Error E = Selection.applyConfiguration(Globs))
    return createFileError(TidyFile, std::move(E));
  Log << "kept " << TidyFile << '\n';

  std::vector<std::string> Missing = Selection.checks();
  const clang::tidy::GlobList Enabled(Globs);
  erase_if(Missing, [&](StringRef Check) { return Enabled.contains(Check); });
  if (Missing == getRegisteredChecks())
    Missing = {"async-*"};
  return Missing;
}

Error initializeFolder(raw_ostream &Log) {
  Expected<std::vector<std::string>> Missing = setUpTidy(Log);
  if (!Missing)
    return Missing.takeError();
  std::vector<std::string> Lines = {
      "# For awaitlint-clangd, which otherwise drops checks that are new to "
      "it.",
      "Diagnostics:", "  ClangTidy:", "    FastCheckFilter: Loose"};
  if (!Missing->empty())
    Lines.push_back("    Add: [" + join(*Missing, ", ") + "]");

  std::string Text;
  if (sys::fs::exists(ClangdFile))
    if (Error E = readFile(ClangdFile).moveInto(Text))
      return E;
  auto IsPresent = [&](StringRef Line) {
    return StringRef(Text).contains(Line);
  };
  if (all_of(Lines, IsPresent)) {
    Log << "kept " << ClangdFile << '\n';
    return Error::success();
  }

  // clangd merges the documents of its file, so the user's need no editing.
  const bool IsNew = Text.empty();
  const StringRef End = IsNew ? "\n" : StringRef(Text).detectEOL();
  if (!IsNew)
    Text += (Twine(Text.ends_with('\n') ? "" : End) + "---" + End).str();
  if (Error E = writeFile(ClangdFile, Text + join(Lines, End) + End.str()))
    return E;
  Log << (IsNew ? "wrote " : "added to ") << ClangdFile << '\n';
  return Error::success();
}

} // namespace awaitlint::cli
