//===--- Identity.cpp - What a finding is known by ------------------------===//

#include "tool/cli/worker/Identity.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace awaitlint::cli {

/// Compares files, not their IDs, since a file can be included twice.
static bool encloses(SourceRange Written, SourceLocation Location,
                     const SourceManager &Sources) {
  const CharSourceRange Range = Sources.getExpansionRange(Written);
  if (Range.isInvalid())
    return false;
  const auto [File, Offset] = Sources.getDecomposedLoc(Location);
  const auto [OwnFile, Begin] = Sources.getDecomposedLoc(Range.getBegin());
  return Begin <= Offset && Offset <= Sources.getFileOffset(Range.getEnd()) &&
         Sources.getFileEntryForID(File) == Sources.getFileEntryForID(OwnFile);
}

static const Decl *unwrap(const Decl *Declaration) {
  if (const auto *Friend = dyn_cast<FriendDecl>(Declaration))
    if (const Decl *Befriended = Friend->getFriendDecl())
      Declaration = Befriended;
  if (const auto *Template = dyn_cast<TemplateDecl>(Declaration))
    if (const Decl *Pattern = Template->getTemplatedDecl())
      Declaration = Pattern;
  return Declaration;
}

static const NamedDecl *findOwner(const DeclContext &Scope,
                                  SourceLocation Location,
                                  const SourceManager &Sources) {
  for (const Decl *Member : Scope.decls()) {
    Member = unwrap(Member);
    // A namespace can be opened by a macro, or around an #include.
    if (Member->isImplicit() ||
        (!isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(Member) &&
         !encloses(Member->getSourceRange(), Location, Sources)))
      continue;
    // A library's are many, and a preamble would have to load them all.
    if (Sources.isInSystemHeader(Member->getBeginLoc()) &&
        Sources.isInSystemHeader(Member->getEndLoc()) &&
        !Sources.isInSystemHeader(Location))
      continue;
    if (const auto *Inner = dyn_cast<DeclContext>(Member))
      if (const NamedDecl *Owner = findOwner(*Inner, Location, Sources))
        return Owner;
    if (isa<FunctionDecl>(Member) &&
        !isLambdaCallOperator(cast<FunctionDecl>(Member)))
      return cast<NamedDecl>(Member);
    if (isa<VarDecl, FieldDecl>(Member) && !Scope.isFunctionOrMethod())
      return cast<NamedDecl>(Member);
  }
  return nullptr;
}

/// Clang's own qualified names spell unnamed types by their path and line.
static std::string qualifiedName(const NamedDecl &Declaration) {
  std::string Name = Declaration.getNameAsString();
  for (const DeclContext *Scope = Declaration.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Named = dyn_cast<NamedDecl>(Scope))
      if (Named->getIdentifier())
        Name = (Named->getName() + "::" + Name).str();
  return Name;
}

static std::string signatureOf(const FunctionDecl &Function) {
  PrintingPolicy Policy = Function.getASTContext().getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  SmallVector<std::string> Types;
  for (const ParmVarDecl *Parameter : Function.parameters())
    Types.push_back(
        Parameter->getType().getUnqualifiedType().getAsString(Policy));
  std::string Text = "(" + llvm::join(Types, ", ") + ")";
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function)) {
    if (Method->isConst())
      Text += " const";
    if (Method->getRefQualifier() != RQ_None)
      Text += Method->getRefQualifier() == RQ_LValue ? " &" : " &&";
  }
  return Text;
}

static bool isOverloaded(const FunctionDecl &Function) {
  // An unnamed namespace is no part of a qualified name.
  const DeclContext *Scope = Function.getDeclContext()->getRedeclContext();
  SmallVector<const DeclContext *, 2> Scopes = {Scope};
  if (const auto *Top = dyn_cast<TranslationUnitDecl>(Scope))
    Scopes.push_back(Top->getAnonymousNamespace());
  if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
    Scopes.push_back(Namespace->isAnonymousNamespace()
                         ? Namespace->getParent()->getRedeclContext()
                         : Namespace->getAnonymousNamespace());
  for (const DeclContext *Each : Scopes)
    if (Each)
      for (const NamedDecl *Namesake : Each->lookup(Function.getDeclName()))
        if (const FunctionDecl *Other = Namesake->getAsFunction())
          if (!declaresSameEntity(Other, &Function))
            return true;
  return false;
}

static EnclosingFunction describe(const NamedDecl &Owner) {
  const CharSourceRange Range =
      Owner.getASTContext().getSourceManager().getExpansionRange(
          Owner.getSourceRange());
  const auto *Function = dyn_cast<FunctionDecl>(&Owner);
  return {qualifiedName(Owner), Function ? signatureOf(*Function) : "",
          Function && isOverloaded(*Function), Range.getBegin(),
          Range.getEnd()};
}

EnclosingFunction findEnclosingFunction(SourceLocation Location,
                                        const ASTContext &Context) {
  const NamedDecl *Owner = findOwner(*Context.getTranslationUnitDecl(),
                                     Location, Context.getSourceManager());
  return Owner ? describe(*Owner) : EnclosingFunction();
}

static const NamedDecl *ownerOf(const FunctionDecl *Function) {
  if (const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern())
    Function = Pattern;
  if (!isLambdaCallOperator(Function))
    return Function->isImplicit() ? nullptr : Function;
  const DeclContext *Scope = Function->getParent()->getLexicalParent();
  if (const auto *Outer = dyn_cast<FunctionDecl>(Scope))
    return ownerOf(Outer);
  const SourceManager &Sources = Function->getASTContext().getSourceManager();
  return findOwner(*Scope, Sources.getFileLoc(Function->getLocation()),
                   Sources);
}

std::vector<EnclosingFunction>
outline(ArrayRef<const FunctionDecl *> Functions) {
  llvm::SetVector<const NamedDecl *> Owners;
  for (const FunctionDecl *Each : Functions)
    if (const NamedDecl *Owner = ownerOf(Each))
      Owners.insert(Owner);
  std::vector<EnclosingFunction> Outline;
  for (const NamedDecl *Owner : Owners)
    Outline.push_back(describe(*Owner));
  return Outline;
}

EnclosingFunction findEnclosingFunction(SourceLocation Location,
                                        ArrayRef<EnclosingFunction> Outline,
                                        const SourceManager &Sources) {
  const EnclosingFunction *Innermost = nullptr;
  for (const EnclosingFunction &Each : Outline)
    if (encloses({Each.Begin, Each.End}, Location, Sources) &&
        (!Innermost || Sources.getFileOffset(Innermost->Begin) <
                           Sources.getFileOffset(Each.Begin)))
      Innermost = &Each;
  return Innermost ? *Innermost : EnclosingFunction();
}

static void appendToken(std::string &Code, StringRef Spelling) {
  if (StringRef(Code).ends_with('"') && Spelling.consume_front("\""))
    Code.pop_back(); // Formatters split long string literals.
  else if (!Code.empty() && isAsciiIdentifierContinue(Code.back()) &&
           isAsciiIdentifierContinue(Spelling.front()))
    Code += ' ';
  // A raw string literal has the line ends of the checkout.
  llvm::copy_if(Spelling, std::back_inserter(Code),
                [](char Byte) { return Byte != '\r'; });
}

NamedRange findFlaggedCode(SourceLocation Location,
                           const SourceManager &Sources,
                           const LangOptions &Language) {
  const auto [File, Offset] = Sources.getDecomposedLoc(Location);
  const StringRef Text = Sources.getBufferData(File);
  Lexer Tokens(Sources.getLocForStartOfFile(File), Language, Text.begin(),
               Text.begin() + Offset, Text.end());

  NamedRange Code{"", CharSourceRange::getCharRange(Location, Location)};
  int Depth = 0, Braces = 0;
  bool MayBeInTemplateArguments = false;
  for (Token Next; Tokens.LexFromRawLexer(Next), Next.isNot(tok::eof);) {
    Depth += Next.isOneOf(tok::l_paren, tok::l_square, tok::l_brace);
    Depth -= Next.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
    if (Depth == 0 && Next.isOneOf(tok::less, tok::r_paren))
      MayBeInTemplateArguments = Next.is(tok::less);
    const bool Separates = Next.is(tok::semi) ||
                           (Next.is(tok::comma) && !MayBeInTemplateArguments);
    if (Depth < 0 || (Depth == 0 && Separates))
      break;

    Braces -= Next.is(tok::r_brace);
    if (Braces == 0)
      appendToken(Code.Name, Lexer::getSpelling(Next, Sources, Language));
    Braces += Next.is(tok::l_brace);
    Code.Range.setEnd(Next.getEndLoc());
  }
  return Code;
}

} // namespace awaitlint::cli
