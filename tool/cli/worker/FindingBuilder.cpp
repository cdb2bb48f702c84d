//===--- FindingBuilder.cpp - Resolves a diagnostic -----------------------===//

#include "tool/cli/worker/FindingBuilder.h"
#include "tool/cli/Files.h"
#include "tool/cli/worker/Identity.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace awaitlint::cli {

SourceLocation findStart(const SourceManager &Sources, StringRef Path) {
  const OptionalFileEntryRef File =
      Sources.getFileManager().getOptionalFileRef(Path);
  return File ? Sources.getLocForStartOfFile(Sources.translateFile(*File))
              : SourceLocation();
}

Span lineOf(SourceLocation Location, const SourceManager &Sources) {
  Location = Sources.getFileLoc(Location);
  const Position At{.Offset = Sources.getFileOffset(Location),
                    .Line = Sources.getSpellingLineNumber(Location)};
  return {canonicalPath(Sources.getFilename(Location)), At, At};
}

namespace {

class FindingBuilder {
public:
  explicit FindingBuilder(const SourceView &View)
      : View(View), Sources(View.Sources) {}

  void locate(const tooling::DiagnosticMessage &From, Label &To) const {
    const SourceLocation Location = find(From.FilePath, From.FileOffset);
    To.Where = toSpan(CharSourceRange::getTokenRange(Location));
    for (const tooling::FileByteRange &Range : From.Ranges)
      To.Highlights.push_back(
          toSpan(Range.FilePath, Range.FileOffset, Range.Length));
    for (const auto &File : From.Fix)
      for (const tooling::Replacement &Replacement : File.second)
        To.Fix.push_back(toEdit(Replacement));
    llvm::sort(To.Fix);
  }

  void identify(const tooling::DiagnosticMessage &From, Finding &To) const {
    const SourceLocation Location = find(From.FilePath, From.FileOffset);
    if (Location.isInvalid() || !View.FindEnclosing)
      return;
    const EnclosingFunction Function = View.FindEnclosing(Location);
    To.Function = toUnicode(Function.Name);
    To.Signature = toUnicode(Function.Signature);
    To.IsOverloaded = Function.IsOverloaded;
    To.FunctionSpan =
        toSpan(CharSourceRange::getTokenRange(Function.Begin, Function.End));
    const NamedRange Code = findFlaggedCode(Location, Sources, View.Language);
    To.Code = toUnicode(Code.Name);
    To.Where = toSpan(Code.Range);
  }

private:
  SourceLocation find(StringRef Path, unsigned Offset) const {
    const SourceLocation Start = findStart(Sources, Path);
    return Start.isValid() ? Start.getLocWithOffset(Offset) : Start;
  }

  Position toPosition(SourceLocation Location) const {
    const auto [File, Offset] = Sources.getDecomposedLoc(Location);
    const StringRef Before =
        dropByteOrderMark(Sources.getBufferData(File).take_front(Offset));
    return {
        Offset, Sources.getLineNumber(File, Offset),
        1 + countCharacters(Before.substr(Before.find_last_of("\r\n") + 1))};
  }

  Span toSpan(CharSourceRange Range) const {
    if (Range.isInvalid())
      return {};
    Range = Lexer::getAsCharRange(Range, Sources, View.Language);
    if (Range.isInvalid())
      return {};
    return {canonicalPath(Sources.getFilename(Range.getBegin())),
            toPosition(Range.getBegin()), toPosition(Range.getEnd())};
  }

  Span toSpan(StringRef Path, unsigned Offset, unsigned Length) const {
    return toSpan(CharSourceRange::getCharRange(find(Path, Offset),
                                                find(Path, Offset + Length)));
  }

  Edit toEdit(const tooling::Replacement &From) const {
    const StringRef Path = From.getFilePath();
    const StringRef Contents =
        Sources.getBufferData(Sources.getFileID(find(Path, 0)));
    return {toSpan(Path, From.getOffset(), From.getLength()),
            From.getReplacementText().str(), llvm::xxh3_64bits(Contents)};
  }

  const SourceView &View;
  const SourceManager &Sources;
};

} // namespace

Finding buildFinding(const tidy::ClangTidyError &Diagnostic,
                     const SourceView *Code) {
  Finding Result;
  Result.Check = Diagnostic.DiagnosticName;
  Result.IsRemark = Diagnostic.DiagLevel == tidy::ClangTidyError::Remark;
  Result.IsPromoted = Diagnostic.IsWarningAsError;
  Result.Message = toUnicode(Diagnostic.Message.Message);
  for (const tooling::DiagnosticMessage &Note : Diagnostic.Notes)
    Result.Notes.emplace_back().Message = toUnicode(Note.Message);
  if (!Code)
    return Result;

  const FindingBuilder Builder(*Code);
  Builder.locate(Diagnostic.Message, Result);
  Builder.identify(Diagnostic.Message, Result);
  for (auto [From, To] : llvm::zip_equal(Diagnostic.Notes, Result.Notes))
    Builder.locate(From, To);
  // A token that a macro pasted together lies in no file.
  if (!Result.Where.File.empty())
    llvm::erase_if(Result.Notes,
                   [](const Label &Note) { return Note.Where.File.empty(); });
  return Result;
}

} // namespace awaitlint::cli
