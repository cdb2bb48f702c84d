//===--- Excerpts.cpp - Source lines for a page ---------------------------===//

#include "tool/cli/output/Excerpts.h"
#include "tool/cli/Files.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace awaitlint::cli {

static constexpr unsigned ContextLines = 3;

const Excerpts::Source &Excerpts::sourceOf(const std::string &File) {
  const auto [Slot, IsNew] = Sources.try_emplace(File);
  Source &Read = Slot->second;
  if (IsNew) {
    const auto Copy = Results.Copies.find(File);
    Read.Text = Copy == Results.Copies.end() ? peekFile(File) : Copy->second;
    for (const StringRef Line : split(dropByteOrderMark(Read.Text), '\n'))
      Read.Lines.push_back(Line.rtrim('\r'));
    if (Read.Lines.back().empty())
      Read.Lines.pop_back();
  }
  return Read;
}

/// \p Line of \p Text, with what lies in \p Where marked.
static Object markLine(StringRef Line, StringRef Text, const Span *Where) {
  const auto ColumnOf = [&](const Position &At) {
    const size_t Start = Line.begin() - Text.begin();
    return std::max<size_t>(At.Offset, Start) - Start;
  };
  const size_t Begin = Where ? ColumnOf(Where->Begin) : Line.size();
  const size_t End = Where ? ColumnOf(Where->End) : Line.size();
  return Object{{"before", toUnicode(Line.take_front(Begin))},
                {"marked", toUnicode(Line.slice(Begin, End))},
                {"after", toUnicode(Line.substr(End))}};
}

Array Excerpts::path(ArrayRef<const Label *> Steps, StringRef Id) {
  // The numbers of the steps, by file and line.
  MapVector<StringRef, std::map<unsigned, SmallVector<size_t>>> Places;
  for (const auto &[Number, Step] : enumerate(Steps))
    Places[Step->Where.File][Step->Where.Begin.Line].push_back(Number);
  const auto AnchorOf = [&](size_t Number) {
    return (Id + "-" + Twine(Number % Steps.size() + 1)).str();
  };

  Array Files;
  for (auto &[File, ByLine] : Places) {
    const Source &Read = sourceOf(File.str());
    for (const unsigned Line : to_vector(make_first_range(ByLine)))
      for (unsigned Near = std::max(Line, ContextLines + 1) - ContextLines;
           Near <= Line + ContextLines && Near <= Read.Lines.size(); ++Near)
        ByLine.try_emplace(Near);
    Array Lines;
    for (const auto &[Line, Numbers] : ByLine) {
      // The file may have shrunk since it was parsed.
      Object Row =
          Line - 1 < Read.Lines.size()
              ? markLine(Read.Lines[Line - 1], Read.Text,
                         Numbers.empty() ? nullptr : &Steps[Numbers[0]]->Where)
              : Object();
      Array Notes;
      for (const size_t Number : Numbers)
        Notes.push_back(Object{{"number", utostr(Number + 1)},
                               {"isFirst", Number == 0},
                               {"anchor", AnchorOf(Number)},
                               {"next", AnchorOf(Number + 1)},
                               {"text", Steps[Number]->Message}});
      Row["line"] = utostr(Line);
      Row["followsGap"] = !Lines.empty() && !ByLine.contains(Line - 1);
      Row["steps"] = std::move(Notes);
      Lines.push_back(std::move(Row));
    }
    Files.push_back(Object{{"path", Results.portablePath(File)},
                           {"lines", std::move(Lines)}});
  }
  return Files;
}

static void addRows(StringRef Text, StringRef Kind, Array &Rows) {
  for (const StringRef Line : split(Text, '\n'))
    Rows.push_back(Object{{"kind", Kind},
                          {"sign", Kind == "removed" ? "-" : "+"},
                          {"text", toUnicode(Line.rtrim('\r'))}});
}

Array Excerpts::diff(ArrayRef<Edit> Edits) {
  Array Hunks;
  while (!Edits.empty()) {
    const Span &First = Edits.front().Where;
    const StringRef Text = sourceOf(First.File).Text;
    const size_t Begin = Text.rfind('\n', First.Begin.Offset) + 1;
    // A hunk has the edits of adjoining lines.
    std::string Changed;
    size_t Done = Begin;
    for (unsigned Line = First.Begin.Line;
         !Edits.empty() && Edits.front().Where.File == First.File &&
         Edits.front().Where.Begin.Line <= Line + 1;) {
      const Edit &Next = Edits.consume_front();
      Changed += Text.slice(Done, Next.Where.Begin.Offset).str() + Next.Text;
      Done = Next.Where.End.Offset;
      Line = Next.Where.End.Line;
    }
    const size_t End = Text.find('\n', Done);
    Array Rows;
    addRows(Text.slice(Begin, End), "removed", Rows);
    addRows(Changed + Text.slice(Done, End).str(), "added", Rows);
    Hunks.push_back(Object{{"path", Results.portablePath(First.File)},
                           {"line", utostr(First.Begin.Line)},
                           {"rows", std::move(Rows)}});
  }
  return Hunks;
}

} // namespace awaitlint::cli
