//===--- Text.cpp - A report as compiler diagnostics ----------------------===//

#include "tool/cli/output/Formats.h"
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

  void print(const Finding &Found, bool IsError) {
    const std::string Suffix =
        " [" + Found.Check + (Found.IsPromoted ? ",-warnings-as-errors]" : "]");
    print(Found,
          IsError || Found.IsPromoted ? DiagnosticsEngine::Error
                                      : DiagnosticsEngine::Warning,
          Suffix);
    for (const Label &Note : Found.Notes)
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

void printText(ArrayRef<Finding> Errors, ArrayRef<Finding> Findings,
               raw_ostream &OS) {
  TextPrinter Printer(OS);
  while (!Errors.empty() || !Findings.empty()) {
    const bool IsError =
        Findings.empty() ||
        (!Errors.empty() && Errors.front().Where <= Findings.front().Where);
    Printer.print((IsError ? Errors : Findings).consume_front(), IsError);
  }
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
