//===--- Directives.cpp - The includes that a source starts with ----------===//

#include "tool/cli/shortcuts/Directives.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace awaitlint::cli {

static bool isWord(const Token &Word, StringRef Text) {
  return Word.is(tok::raw_identifier) && Word.getRawIdentifier() == Text;
}

static bool isInclude(ArrayRef<Token> Line) {
  return Line.size() >= 3 && isWord(Line[1], "include") &&
         (Line.size() == 3
              ? Line[2].is(tok::string_literal)
              : Line[2].is(tok::less) && Line.back().is(tok::greater));
}

static bool isSwitch(ArrayRef<Token> Line) {
  return Line.size() >= 3 && isWord(Line[1], "define") &&
         (Line.size() == 3 ||
          (Line.size() == 4 && Line[3].is(tok::numeric_constant)));
}

std::vector<Directive> findLeadingDirectives(const std::string &Source) {
  LangOptions Language;
  Language.CPlusPlus = Language.LineComment = true;
  Lexer Tokens(SourceLocation(), Language, Source.data(), Source.data(),
               Source.data() + Source.size());
  // With no source manager, a location is its offset.
  const auto OffsetOf = [](const Token &Each) {
    return Each.getLocation().getRawEncoding();
  };

  std::vector<Directive> Found;
  Token Next;
  Tokens.LexFromRawLexer(Next);
  while (Next.is(tok::hash)) {
    SmallVector<Token> Line;
    do {
      Line.push_back(Next);
      Tokens.LexFromRawLexer(Next);
    } while (Next.isNot(tok::eof) && !Next.isAtStartOfLine());
    if (!isInclude(Line) && !isSwitch(Line))
      break;
    const StringRef Text = StringRef(Source).slice(OffsetOf(Line.front()),
                                                   OffsetOf(Line.back()) +
                                                       Line.back().getLength());
    Found.push_back({Text.str() + '\n', OffsetOf(Next), isInclude(Line)});
  }
  while (!Found.empty() && !Found.back().IsInclude)
    Found.pop_back();
  return Found;
}

} // namespace awaitlint::cli
