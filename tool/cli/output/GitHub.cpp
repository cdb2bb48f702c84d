//===--- GitHub.cpp - A report as annotations of GitHub Actions -----------===//

#include "tool/cli/Files.h"
#include "tool/cli/output/Formats.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace awaitlint::cli {

static std::string escape(StringRef Text, StringRef Reserved) {
  std::string Escaped;
  for (const char Byte : Text)
    if (Reserved.contains(Byte))
      Escaped += "%" + toHex(StringRef(&Byte, 1));
    else
      Escaped += Byte;
  return Escaped;
}

static void printCommand(StringRef Level, StringRef Title, const Span &Where,
                         StringRef Message, const Report &Results,
                         raw_ostream &OS) {
  constexpr StringRef InMessage = "%\r\n", InProperty = "%\r\n:,";
  OS << "::" << Level << " title=" << escape(Title, InProperty);
  if (!Where.File.empty())
    OS << ",file=" << escape(Results.portablePath(Where.File), InProperty);
  if (Where.Begin.Line != 0) {
    OS << ",line=" << Where.Begin.Line << ",endLine=" << Where.End.Line;
    // GitHub takes columns only within one line.
    if (Where.Begin.Line == Where.End.Line)
      OS << ",col=" << Where.Begin.Column << ",endColumn=" << Where.End.Column;
  }
  OS << "::" << escape(Message, InMessage) << '\n';
}

/// GitHub keeps ten annotations for a step, and logs only the message of each.
static std::string describe(const Finding &Found, const Report &Results) {
  const Span &Where = Found.Where;
  std::string Text;
  if (!Where.File.empty())
    Text = formatv("{0}:{1}:{2}: ", Results.portablePath(Where.File),
                   Where.Begin.Line, Where.Begin.Column);
  return Text + messageWithNotes(Found, Results)
                    .insert(Found.Message.size(), " [" + Found.Check + "]");
}

void printGitHub(const Report &Results, raw_ostream &OS) {
  for (const Finding &Found : Results.Findings)
    printCommand(Found.IsPromoted ? "error"
                 : Found.IsRemark ? "notice"
                                  : "warning",
                 Found.Check, Found.Where, describe(Found, Results), Results,
                 OS);
  for (const Finding &Error : Results.Errors)
    printCommand("error", Error.Check, Error.Where, describe(Error, Results),
                 Results, OS);
  for (const auto &[File, Message] : Results.Gaps)
    printCommand("error", "not-analysed", {File, {}, {}}, toUnicode(Message),
                 Results, OS);
}

} // namespace awaitlint::cli
