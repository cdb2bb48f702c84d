//===--- Nolint.cpp - Reads the comments that silence findings ------------===//

#include "tool/cli/report/Nolint.h"
#include "clang-tidy/GlobList.h"
#include "tool/cli/Files.h"
#include "tool/cli/project/FileKinds.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace awaitlint::cli {

namespace {

class NolintReader {
public:
  NolintReader(const std::string &File, StringRef Text)
      : File(File), Text(Text) {}

  std::vector<NolintItem> read();

private:
  void readComment(StringRef Comment);
  void readDirective(StringRef Name);
  Position positionOf(const char *At) const;

  const std::string &File;
  StringRef Text;
  std::vector<NolintItem> Items;
  unsigned Directives = 0;
  /// How many conditions are open, but for an include guard.
  unsigned Conditions = 0;
};

} // namespace

/// The end of a block that nothing has closed yet.
static constexpr unsigned Open = UINT_MAX;

Position NolintReader::positionOf(const char *At) const {
  const StringRef Before = Text.take_front(At - Text.begin());
  const StringRef Line =
      dropByteOrderMark(Before.substr(Before.rfind('\n') + 1));
  return {static_cast<unsigned>(Before.size()),
          static_cast<unsigned>(Before.count('\n') + 1),
          1 + countCharacters(Line)};
}

void NolintReader::readComment(StringRef Comment) {
  static const llvm::Regex Pattern(
      "NOLINT(NEXTLINE|BEGIN|END)?\\(([^)\n]*)\\)");
  for (SmallVector<StringRef> Parts; Pattern.match(Comment, &Parts);
       Comment = Comment.drop_front(Parts[0].end() - Comment.begin())) {
    const StringRef Kind = Parts[1];
    const unsigned Line =
        positionOf(Parts[0].begin()).Line + (Kind == "NEXTLINE" ? 1 : 0);
    const tidy::GlobList List(Parts[2], /*KeepNegativeGlobs=*/false);
    for (const auto &Glob : List.getItems()) {
      if (Glob.Text.empty())
        continue;
      if (Kind != "END") {
        Items.push_back(
            {Glob.Text.str(),
             {File, positionOf(Glob.Text.begin()), positionOf(Glob.Text.end())},
             Line,
             Kind == "BEGIN" ? Open : Line,
             Conditions != 0});
        continue;
      }
      for (NolintItem &Begun : llvm::reverse(Items))
        if (Begun.LastLine == Open && Begun.Glob == Glob.Text) {
          Begun.LastLine = Line;
          break;
        }
    }
  }
}

void NolintReader::readDirective(StringRef Name) {
  ++Directives;
  if (Name.starts_with("if"))
    ++Conditions;
  else if (Conditions != 0 &&
           (Name == "endif" || (Name == "define" && Directives == 2)))
    --Conditions;
}

std::vector<NolintItem> NolintReader::read() {
  const LangOptions Language = modernLanguage();
  Lexer Tokens({}, Language, Text.begin(), Text.begin(), Text.end());
  Tokens.SetCommentRetentionState(true);
  bool FollowsHash = false;
  for (Token Next; Tokens.LexFromRawLexer(Next), Next.isNot(tok::eof);) {
    if (Next.is(tok::comment))
      readComment(
          {Tokens.getBufferLocation() - Next.getLength(), Next.getLength()});
    else if (FollowsHash && Next.is(tok::raw_identifier))
      readDirective(Next.getRawIdentifier());
    FollowsHash = Next.is(tok::hash) && Next.isAtStartOfLine();
  }
  return Items;
}

std::vector<NolintItem> findNolintItems(const std::string &File) {
  const std::string Text = peekFile(File);
  if (!StringRef(Text).contains("NOLINT"))
    return {};
  return NolintReader(File, Text).read();
}

} // namespace awaitlint::cli
