//===--- Directives.cpp - What a file's text includes ---------------------===//

#include "tool/cli/shortcuts/Directives.h"
#include "tool/cli/project/FileKinds.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace awaitlint::cli {

using Line = SmallVector<Token>;

static StringRef wordAt(ArrayRef<Token> Tokens, size_t Index) {
  return Index < Tokens.size() && Tokens[Index].is(tok::raw_identifier)
             ? Tokens[Index].getRawIdentifier()
             : "";
}

/// With no source manager, a location is its offset.
static unsigned offsetOf(const Token &Each) {
  return Each.getLocation().getRawEncoding();
}

static StringRef spell(ArrayRef<Token> Tokens, StringRef Text) {
  return Text.slice(offsetOf(Tokens.front()),
                    offsetOf(Tokens.back()) + Tokens.back().getLength());
}

static bool isSwitch(const Line &Tokens) {
  return wordAt(Tokens, 1) == "define" &&
         (Tokens.size() == 3 ||
          (Tokens.size() == 4 && Tokens[3].is(tok::numeric_constant)));
}

namespace {

class DirectiveReader {
public:
  explicit DirectiveReader(const std::string &Text)
      : Text(Text), Tokens(SourceLocation(), Language, Text.data(), Text.data(),
                           Text.data() + Text.size()) {}

  Directives read() {
    Tokens.LexFromRawLexer(Next);
    while (Next.isNot(tok::eof))
      if (Next.is(tok::hash) && Next.isAtStartOfLine()) {
        readDirective();
      } else {
        HasCode = true;
        OnlySwitches = OnlyIncludes = false;
        Braces += Next.is(tok::l_brace) - Next.is(tok::r_brace);
        Tokens.LexFromRawLexer(Next);
      }
    Lines.IsGuarded |= OnlyIncludes;
    return std::move(Lines);
  }

private:
  void readDirective() {
    Line Words;
    do {
      Words.push_back(Next);
      Tokens.LexFromRawLexer(Next);
    } while (Next.isNot(tok::eof) && !Next.isAtStartOfLine());

    const StringRef Directive = wordAt(Words, 1);
    if (OnlySwitches &= isSwitch(Words); OnlySwitches) {
      Lines.Switches += spell(Words, Text).str() + '\n';
      Lines.SwitchesEnd = offsetOf(Next);
    }
    OnlyIncludes &= Directive == "include";
    Conditions += Directive.starts_with("if") - (Directive == "endif");
    if (Directive == "pragma" && wordAt(Words, 2) == "once")
      Lines.IsGuarded = true;
    if (Directive == "define" && completesGuard(wordAt(Words, 2))) {
      Lines.IsGuarded = true;
      Conditions = 0;
    } else if (Directive == "define") {
      FollowsMacro = !OnlySwitches;
    }
    if (Directive == "include" && Words.size() > 2 && Braces == 0)
      addInclude(spell(ArrayRef(Words).drop_front(2), Text));
    Previous = std::move(Words);
  }

  bool completesGuard(StringRef Macro) const {
    return !HasCode && Lines.Includes.empty() && Conditions == 1 &&
           wordAt(Previous, 1).starts_with("if") &&
           llvm::any_of(Previous, [&](const Token &Each) {
             return wordAt(Each, 0) == Macro;
           });
  }

  void addInclude(StringRef Name) {
    if (Name.size() > 2 && (Name.ends_with('>') || Name.ends_with('"')))
      Lines.Includes.push_back(
          {Name.drop_front().drop_back().str(), Name.starts_with('<'),
           !HasCode && Conditions <= 0, std::exchange(FollowsMacro, false)});
  }

  const LangOptions Language = modernLanguage();
  StringRef Text;
  Lexer Tokens;
  Token Next;
  Line Previous;
  Directives Lines;
  int Braces = 0, Conditions = 0;
  bool HasCode = false, FollowsMacro = false, OnlySwitches = true,
       OnlyIncludes = true;
};

} // namespace

Directives readDirectives(const std::string &Text) {
  return DirectiveReader(Text).read();
}

} // namespace awaitlint::cli
