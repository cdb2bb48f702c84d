//===--- Patch.cpp - Gathers the edits of one rewrite ---------------------===//

#include "checks/fixes/Patch.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace awaitlint {

static constexpr llvm::StringLiteral Blanks = " \t";

CharSourceRange Patch::inFile(SourceRange Range) {
  const CharSourceRange Bytes =
      Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range), Sources,
                               Body.Context.getLangOpts());
  IsSpoiled |=
      Bytes.isInvalid() || Body.Roles.owners().isInDependency(Bytes.getBegin());
  return IsSpoiled ? CharSourceRange() : Bytes;
}

StringRef Patch::text(SourceRange Range) {
  const CharSourceRange Bytes = inFile(Range);
  return IsSpoiled
             ? ""
             : Lexer::getSourceText(Bytes, Sources, Body.Context.getLangOpts());
}

/// What must stand before and after \p E for a `co_await` to take it over.
static std::pair<StringRef, StringRef> operandBrackets(const Expr &E) {
  const Expr *Written = E.IgnoreUnlessSpelledInSource();
  if (Written->isLValue())
    return {"std::move(", ")"};
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Written);
  if (isa<BinaryOperator, AbstractConditionalOperator>(Written) ||
      (Operator && Operator->isInfixBinaryOp()))
    return {"(", ")"};
  return {};
}

std::string Patch::operand(const Expr &E) {
  const auto [Open, Close] = operandBrackets(E);
  return (Open + text(E) + Close).str();
}

void Patch::await(const Expr &E, StringRef Prefix) {
  const auto [Open, Close] = operandBrackets(E);
  prepend(E.getSourceRange(), Prefix + "co_await " + Open);
  append(E.getSourceRange(), Close);
}

std::string Patch::freshName(StringRef Wanted) {
  const auto IsWritten = [&](StringRef Name) {
    bool Found = llvm::any_of(Body.Decl.parameters(), [&](const auto *Each) {
      return Each->getName() == Name;
    });
    const auto Is = [&](const Decl *D) {
      const auto *Named = dyn_cast<NamedDecl>(D);
      return Named && Named->getIdentifier() && Named->getName() == Name;
    };
    walkWritten(&Body.Root, [&](const Stmt &Each) {
      if (const auto *Declared = dyn_cast<DeclStmt>(&Each))
        Found |= llvm::any_of(Declared->decls(), Is);
      else if (const auto *Named = dyn_cast<DeclRefExpr>(&Each))
        Found |= Is(Named->getDecl());
      else if (const auto *Member = dyn_cast<MemberExpr>(&Each))
        Found |= Is(Member->getMemberDecl());
      return !Found;
    });
    return Found;
  };
  std::string Name = Wanted.str();
  for (unsigned Number = 2; IsWritten(Name); ++Number)
    Name = (Wanted + Twine(Number)).str();
  return Name;
}

void Patch::edit(SourceLocation Begin, SourceLocation End, const Twine &Text) {
  const std::string Plain = Text.str();
  if (IsSpoiled || (Begin == End && Plain.empty()))
    return;
  const bool UsesCrLf =
      Sources.getBufferData(Sources.getFileID(Begin)).detectEOL() == "\r\n";
  std::string Bytes;
  for (const char Byte : Plain) {
    if (Byte == '\n' && UsesCrLf && !Bytes.ends_with('\r'))
      Bytes += '\r';
    Bytes += Byte;
  }
  // Two edits that touch have no order in a front end.
  for (SourceEdit &Earlier : Made.Edits)
    if (Earlier.End == Begin) {
      Earlier = {Earlier.Begin, End, Earlier.Text + Bytes};
      return;
    }
  Made.Edits.push_back({Begin, End, std::move(Bytes)});
}

void Patch::prepend(SourceRange Range, const Twine &Text) {
  const SourceLocation At = inFile(Range).getBegin();
  edit(At, At, Text);
}

void Patch::append(SourceRange Range, const Twine &Text) {
  const SourceLocation At = inFile(Range).getEnd();
  edit(At, At, Text);
}

void Patch::replace(SourceRange Range, const Twine &Text) {
  requireNoDirective(Range);
  const CharSourceRange Bytes = inFile(Range);
  edit(Bytes.getBegin(), Bytes.getEnd(), Text);
}

void Patch::replaceAround(SourceRange Whole, SourceRange Kept,
                          const Twine &Before, const Twine &After) {
  const CharSourceRange Outer = inFile(Whole), Inner = inFile(Kept);
  edit(Outer.getBegin(), Inner.getBegin(), Before);
  edit(Inner.getEnd(), Outer.getEnd(), After);
}

void Patch::replaceUpTo(SourceLocation First, SourceLocation Next,
                        const Twine &Text) {
  requireNoDirective({First, Next});
  const SourceLocation Begin = inFile(First).getBegin();
  edit(Begin, inFile(Next).getBegin(), Text);
}

std::pair<StringRef, StringRef> Patch::lineAround(SourceLocation Loc) const {
  if (IsSpoiled)
    return {};
  const auto [File, Offset] = Sources.getDecomposedLoc(Loc);
  const StringRef Buffer = Sources.getBufferData(File);
  return {Buffer.slice(Buffer.rfind('\n', Offset) + 1, Offset),
          Buffer.slice(Offset, Buffer.find_first_of("\r\n", Offset))};
}

std::string Patch::lineBreakFor(const Stmt &Statement) {
  const StringRef Before =
      lineAround(inFile(Statement.getSourceRange()).getBegin()).first;
  return Before.ltrim(Blanks).empty() ? "\n" + Before.str() : " ";
}

SourceLocation Patch::endOf(const Stmt &Statement) {
  SourceLocation End = inFile(Statement.getSourceRange()).getEnd();
  if (IsSpoiled)
    return {};
  Token Next;
  if (!Lexer::getRawToken(End, Next, Sources, Body.Context.getLangOpts(),
                          /*IgnoreWhiteSpace=*/true) &&
      Next.is(tok::semi))
    End = Next.getEndLoc();
  const StringRef Rest = lineAround(End).second;
  return Rest.ltrim(Blanks).starts_with("//") &&
                 lineBreakFor(Statement).starts_with('\n')
             ? End.getLocWithOffset(static_cast<int>(Rest.size()))
             : End;
}

void Patch::addBefore(const Stmt &Statement, const Twine &Line) {
  prepend(Statement.getSourceRange(), Line + lineBreakFor(Statement));
}

void Patch::addAfter(const Stmt &Statement, const Twine &Line) {
  const SourceLocation End = endOf(Statement);
  edit(End, End, lineBreakFor(Statement) + Line);
}

void Patch::remove(const Stmt &Statement) {
  SourceLocation Begin = inFile(Statement.getSourceRange()).getBegin();
  if (IsSpoiled)
    return;
  const auto [File, Offset] = Sources.getDecomposedLoc(Begin);
  const StringRef Before = Sources.getBufferData(File).take_front(Offset);
  const StringRef Kept = Before.rtrim();
  // What follows on its line must not end up in a comment.
  if (!Kept.substr(Kept.rfind('\n') + 1).contains("//"))
    Begin = Sources.getComposedLoc(File, Kept.size());
  edit(Begin, endOf(Statement), "");
}

void Patch::enclose(const Stmt &First, const Stmt &Last) {
  requireNoDirective({First.getBeginLoc(), Last.getEndLoc()});
  const std::string Break = lineBreakFor(First);
  const SourceLocation Begin = inFile(First.getSourceRange()).getBegin();
  const SourceLocation End = endOf(Last);
  const StringRef Outer =
      lineAround(inFile(Body.parentOf(First)->getEndLoc()).getBegin()).first;
  if (IsSpoiled)
    return;
  StringRef Step = StringRef(Break).drop_front();
  if (!Step.consume_front(Outer))
    Step = "";
  edit(Begin, Begin, "{" + Break + Step);

  // Only tokens are indented, so that a string of several lines stays as it is.
  const auto [File, Offset] = Sources.getDecomposedLoc(Begin);
  const StringRef Buffer = Sources.getBufferData(File);
  Lexer Tokens(Sources.getLocForStartOfFile(File), Body.Context.getLangOpts(),
               Buffer.begin(), Buffer.begin() + Offset, Buffer.end());
  Tokens.SetCommentRetentionState(true);
  for (Token Next; !Tokens.LexFromRawLexer(Next) && Next.getLocation() < End;)
    if (Next.isAtStartOfLine() && Next.getLocation() != Begin)
      edit(Next.getLocation(), Next.getLocation(), Step);
  edit(End, End, Break + "}");
}

void Patch::requireNoDirective(SourceRange Range) {
  for (const StringRef Line : llvm::split(text(Range), '\n'))
    IsSpoiled |= Line.ltrim(Blanks).starts_with('#');
}

void Patch::offer(std::vector<SourceLocation> Anchors, const Twine &Title,
                  std::vector<Rewrite> &Found) {
  // What is in a macro's argument may be expanded twice, or made a string.
  if (IsSpoiled || Made.Edits.empty() || Anchors.empty() ||
      llvm::any_of(Anchors, std::mem_fn(&SourceLocation::isMacroID)))
    return;
  // Other arguments may give a template another meaning.
  Made.IsSafe &= !Body.Decl.isTemplateInstantiation();
  Made.Anchors = std::move(Anchors);
  Made.Title = Title.str();
  Found.push_back(std::move(Made));
}

} // namespace awaitlint
