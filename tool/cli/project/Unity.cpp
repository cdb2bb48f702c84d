//===--- Unity.cpp - Files that only gather sources -----------------------===//

#include "tool/cli/project/Unity.h"
#include "tool/cli/Files.h"
#include "tool/cli/project/FileKinds.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace clang;
namespace path = llvm::sys::path;

namespace awaitlint::cli {

/// CMake puts macros and conditions of its own around the includes.
static bool isWrittenByCMake(StringRef File) {
  return File.contains("/Unity/unity_");
}

/// The names that \p Text includes. Empty if it has anything else, unless that
/// is to be skipped.
static std::vector<StringRef> listIncludes(const std::string &Text,
                                           bool SkipsTheRest) {
  LangOptions Language;
  Language.CPlusPlus = Language.LineComment = true;
  Lexer Tokens(SourceLocation(), Language, Text.data(), Text.data(),
               Text.data() + Text.size());
  std::vector<StringRef> Names;
  for (Token Next; Tokens.LexFromRawLexer(Next), Next.isNot(tok::eof);) {
    if (Next.is(tok::hash))
      Tokens.LexFromRawLexer(Next);
    if (Next.is(tok::raw_identifier) && Next.getRawIdentifier() == "include")
      Tokens.LexIncludeFilename(Next);
    if (Next.is(tok::header_name))
      Names.emplace_back(Next.getLiteralData() + 1, Next.getLength() - 2);
    else if (!SkipsTheRest)
      return {};
  }
  return Names;
}

static std::optional<std::string> locate(StringRef Name,
                                         ArrayRef<StringRef> Folders) {
  if (path::is_absolute(Name))
    return Name.str();
  for (const StringRef Folder : Folders)
    if (llvm::sys::fs::exists(Folder + "/" + Name))
      return (Folder + "/" + Name).str();
  return std::nullopt;
}

std::vector<std::string> readUnityFile(StringRef File, StringRef Directory) {
  const std::string Text = peekFile(File);
  const bool IsCMakes = isWrittenByCMake(File);
  std::vector<std::string> Paths;
  for (const StringRef Name : listIncludes(Text, IsCMakes)) {
    std::optional<std::string> Path =
        locate(Name, {path::parent_path(File), Directory});
    if (Path && isSourceName(Name))
      Paths.push_back(std::move(*Path));
    else if (!IsCMakes || !isHeaderName(Name))
      return {};
  }
  return Paths;
}

} // namespace awaitlint::cli
