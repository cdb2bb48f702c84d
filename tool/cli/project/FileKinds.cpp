//===--- FileKinds.cpp - What a file is, by its name or its text ----------===//

#include "tool/cli/project/FileKinds.h"
#include "tool/cli/Files.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace awaitlint::cli {

bool isSourceName(StringRef File) {
  return llvm::is_contained<StringRef>({".cpp", ".cc", ".cxx", ".c++", ".C",
                                        ".cp", ".CPP", ".cppm", ".ccm", ".cxxm",
                                        ".c++m", ".ixx", ".mpp", ".mxx"},
                                       llvm::sys::path::extension(File));
}

bool isHeaderName(StringRef File) {
  return llvm::is_contained<StringRef>({".h", ".hpp", ".hh", ".hxx", ".h++",
                                        ".H", ".inc", ".inl", ".ipp", ".tcc",
                                        ".tpp"},
                                       llvm::sys::path::extension(File));
}

LangOptions modernLanguage() {
  LangOptions Language;
  std::vector<std::string> Includes;
  LangOptions::setLangDefaults(Language, clang::Language::CXX, {}, Includes,
                               LangStandard::lang_cxx20);
  return Language;
}

static bool hasKeyword(StringRef Text, ArrayRef<StringRef> Keywords) {
  if (llvm::none_of(Keywords,
                    [&](StringRef Word) { return Text.contains(Word); }))
    return false;
  const LangOptions Language = modernLanguage();
  Lexer Tokens(SourceLocation(), Language, Text.begin(), Text.begin(),
               Text.end());
  for (Token Next; Tokens.LexFromRawLexer(Next), Next.isNot(tok::eof);)
    if (Next.is(tok::raw_identifier) &&
        llvm::is_contained(Keywords, Next.getRawIdentifier()))
      return true;
  return false;
}

bool hasCoroutine(StringRef Text) {
  return hasKeyword(Text, {"co_await", "co_return", "co_yield"});
}

bool fileHasCoroutine(StringRef File) { return hasCoroutine(peekFile(File)); }

bool mayBeCHeader(StringRef File) {
  if (llvm::sys::path::extension(File) != ".h")
    return false;
  const std::string Text = peekFile(File);
  return !hasCoroutine(Text) && !hasKeyword(Text, {"namespace", "template"});
}

} // namespace awaitlint::cli
