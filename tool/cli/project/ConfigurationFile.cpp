//===--- ConfigurationFile.cpp - Reads one .clang-tidy --------------------===//

#include "tool/cli/project/ConfigurationFile.h"
#include "checks/tidy/Settings.h"
#include "tool/cli/Files.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace clang::tidy;
using namespace llvm;

namespace awaitlint::cli {

static constexpr StringRef Keys[] = {"CheckOptions",
                                     "Checks",
                                     "CustomChecks",
                                     "ExcludeHeaderFilterRegex",
                                     "ExtraArgs",
                                     "ExtraArgsBefore",
                                     "FormatStyle",
                                     "HeaderFileExtensions",
                                     "HeaderFilterRegex",
                                     "ImplementationFileExtensions",
                                     "InheritParentConfig",
                                     "RemovedArgs",
                                     "SystemHeaders",
                                     "UseColor",
                                     "User",
                                     "WarningsAsErrors"};

/// `clang-tidy --dump-config` wrote it until version 17.
static constexpr StringRef RetiredKey = "AnalyzeTemporaryDtors";

static Error checkEncoding(StringRef Text, StringRef Name) {
  if (Text.contains('\0') || hasUTF16ByteOrderMark({Text.data(), Text.size()}))
    return createStringError(
        Name + ": its encoding is UTF-16 or UTF-32; save it as UTF-8");
  size_t Offset = 0;
  if (json::isUTF8(Text, &Offset))
    return Error::success();
  return createStringError(
      formatv("{0}:{1}: the encoding of this line is not UTF-8; save the file "
              "as UTF-8",
              Name, Text.take_front(Offset).count('\n') + 1));
}

/// Blanks the retired key, and fails on a second document. Other mistakes are
/// left to clang-tidy's parser.
static Error prepare(std::string &Text, StringRef Name) {
  const std::string Original = Text;
  SourceMgr Sources;
  Sources.setDiagHandler([](const SMDiagnostic &, void *) {});
  yaml::Stream Documents(Original, Sources);
  bool IsFirst = true;
  for (yaml::Document &Document : Documents) {
    yaml::Node *Root = Document.getRoot();
    if (!Root || isa<yaml::NullNode>(Root))
      continue;
    if (!std::exchange(IsFirst, false))
      return createStringError(formatv(
          "{0}:{1}: clang-tidy ignores all that follows a line of '...' or a "
          "second '---'; remove that line",
          Name, Sources.FindLineNumber(Root->getSourceRange().Start)));
    auto *Mapping = dyn_cast<yaml::MappingNode>(Root);
    if (!Mapping)
      continue;
    for (yaml::KeyValueNode &Pair : *Mapping) {
      auto *Key = dyn_cast_if_present<yaml::ScalarNode>(Pair.getKey());
      auto *Value = dyn_cast_if_present<yaml::ScalarNode>(Pair.getValue());
      if (Key && Value && Key->getRawValue().trim("'\" ") == RetiredKey)
        std::fill(Text.begin() + (Key->getRawValue().begin() - Original.data()),
                  Text.begin() + (Value->getRawValue().end() - Original.data()),
                  ' ');
    }
  }
  return Error::success();
}

static std::string describe(const SMDiagnostic &Diag) {
  std::string Text =
      formatv("{0}:{1}:{2}: {3}", Diag.getFilename(), Diag.getLineNo(),
              Diag.getColumnNo() + 1, Diag.getMessage());
  if (StringRef Key = Diag.getMessage(); Key.consume_front("unknown key "))
    if (const StringRef Guess = findNearest(Key.trim('\''), Keys);
        !Guess.empty())
      Text += formatv("; did you mean '{0}'?", Guess);
  return Text;
}

Expected<ClangTidyOptions> parseConfigurationText(std::string Text,
                                                  StringRef Name) {
  if (Error E = checkEncoding(Text, Name))
    return E;
  if (Error E = prepare(Text, Name))
    return E;
  std::string Mistake;
  ErrorOr<ClangTidyOptions> Options =
      parseConfigurationWithDiags({Text, Name}, [&](const SMDiagnostic &Diag) {
        if (Mistake.empty())
          Mistake = describe(Diag);
      });
  if (!Options)
    return createStringError(Mistake.empty() ? Name + ": invalid configuration"
                                             : Mistake);
  if (Error E = validateOptionNames(Options->CheckOptions))
    return createStringError(Name + ": " + toString(std::move(E)));
  return std::move(*Options);
}

Expected<std::optional<ClangTidyOptions>>
readConfigurationFile(StringRef Path) {
  if (sys::fs::is_symlink_file(Path) && !sys::fs::exists(Path))
    return createStringError(Path + ": it is a symbolic link to a file that "
                                    "does not exist");
  if (!sys::fs::is_regular_file(Path))
    return std::nullopt;
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  if (Text->empty())
    return std::nullopt;
  return parseConfigurationText(std::move(*Text), Path);
}

} // namespace awaitlint::cli
