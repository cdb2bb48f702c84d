//===--- Text.cpp - A report as compiler diagnostics ----------------------===//

#include "tool/cli/output/Formats.h"
#include "tool/cli/report/Fixes.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/TextDiagnostic.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace awaitlint::cli {
namespace {

class TextPrinter {
public:
  explicit TextPrinter(raw_ostream &OS) : OS(OS) {
    Options.ShowColors = OS.colors_enabled();
  }

  /// \p Places have one cause.
  void print(ArrayRef<const Finding *> Places, bool IsError) {
    const Finding &Found = *Places.consume_front();
    const std::string Suffix =
        " [" + Found.Check + (Found.IsPromoted ? ",-warnings-as-errors]" : "]");
    print(Found,
          IsError || Found.IsPromoted ? DiagnosticsEngine::Error
          : Found.IsRemark            ? DiagnosticsEngine::Remark
                                      : DiagnosticsEngine::Warning,
          Suffix);
    // The last note gives the way out, but for one on the fix.
    const ArrayRef<Label> Notes = Found.Notes;
    const ArrayRef<Label> WayOut =
        Notes.take_back(1 + count_if(Notes, isFixNote));
    for (const Label &Note : Notes.drop_back(WayOut.size()))
      print(Note, DiagnosticsEngine::Note, "");
    for (const Finding *Other : Places)
      print({Other->Where, "the same cause also affects this place", {}, {}},
            DiagnosticsEngine::Note, "");
    for (const Label &Note : WayOut)
      print(Note, DiagnosticsEngine::Note, "");
  }

private:
  void print(const Label &Text, DiagnosticsEngine::Level Level,
             const std::string &Suffix) {
    const SourceLocation Location = toRange(Text.Where).getBegin();
    // The file has gone or shrunk since it was parsed.
    if (Location.isInvalid() && !Text.Where.File.empty())
      OS << llvm::formatv("{0}:{1}:{2}: ", Text.Where.File,
                          Text.Where.Begin.Line, Text.Where.Begin.Column);

    SmallVector<CharSourceRange> Ranges;
    for (const Span &Highlight : Text.Highlights)
      Ranges.push_back(toRange(Highlight));
    SmallVector<FixItHint> Hints;
    for (const Edit &Fix : Text.Fix)
      Hints.push_back(
          FixItHint::CreateReplacement(toRange(Fix.Where), Fix.Text));
    Renderer.emitDiagnostic(FullSourceLoc(Location, Sources), Level,
                            Text.Message + Suffix, Ranges, Hints);
  }

  CharSourceRange toRange(const Span &Where) {
    const OptionalFileEntryRef File = Files.getOptionalFileRef(Where.File);
    if (!File || File->getSize() < Where.End.Offset)
      return {};
    const FileID ID = Sources.getOrCreateFileID(*File, SrcMgr::C_User);
    return CharSourceRange::getCharRange(
        Sources.getComposedLoc(ID, Where.Begin.Offset),
        Sources.getComposedLoc(ID, Where.End.Offset));
  }

  raw_ostream &OS;
  LangOptions Language;
  DiagnosticOptions Options;
  IgnoringDiagConsumer Ignore;
  DiagnosticsEngine Engine{DiagnosticIDs::create(), Options, &Ignore,
                           /*ShouldOwnClient=*/false};
  FileManager Files{FileSystemOptions()};
  SourceManager Sources{Engine, Files};
  TextDiagnostic Renderer{OS, Language, Options};
};

} // namespace

void printText(const Report &Results, raw_ostream &OS) {
  TextPrinter Printer(OS);
  ArrayRef<Finding> Errors = Results.Errors;
  for (const std::vector<const Finding *> &Places : Results.byCause()) {
    while (!Errors.empty() && Errors.front().Where <= Places.front()->Where)
      Printer.print(&Errors.consume_front(), /*IsError=*/true);
    Printer.print(Places, /*IsError=*/false);
  }
  for (const Finding &Error : Errors)
    Printer.print(&Error, /*IsError=*/true);
}

std::string messageWithNotes(const Finding &Found, const Report &Results) {
  std::string Text = Found.Message;
  for (const Label &Note : Found.Notes) {
    Text += '\n';
    if (!Note.Where.File.empty())
      Text += llvm::formatv("{0}:{1}: ", Results.portablePath(Note.Where.File),
                            Note.Where.Begin.Line);
    Text += "note: " + Note.Message;
  }
  return Text;
}

} // namespace awaitlint::cli
