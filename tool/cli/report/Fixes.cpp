//===--- Fixes.cpp - The edits that findings offer ------------------------===//

#include "tool/cli/report/Fixes.h"
#include "checks/tidy/FixIts.h"
#include "tool/cli/Files.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace awaitlint::cli {

static StringRef titleOf(StringRef Message) {
  Message.consume_front(SafeFixNote) || Message.consume_front(UnsafeFixNote);
  return Message;
}

bool isFixNote(const Label &Note) {
  return !Note.Fix.empty() || titleOf(Note.Message) != Note.Message;
}

std::optional<OfferedFix> fixOf(const Finding &Found) {
  const auto Note = find_if(Found.Notes, isFixNote);
  const bool HasNote = Note != Found.Notes.end();
  if (!Found.Fix.empty())
    return OfferedFix{Found.Fix,
                      titleOf(HasNote ? Note->Message : Found.Message), true};
  if (HasNote && !Note->Fix.empty())
    return OfferedFix{Note->Fix, titleOf(Note->Message), false};
  return std::nullopt;
}

void dropFix(Finding &Found) {
  Found.Fix.clear();
  std::erase_if(Found.Notes, isFixNote);
}

/// Of two edits that start at one place, nobody knows which goes first.
static bool overlap(const Edit &Left, const Edit &Right) {
  const Span &A = Left.Where, &B = Right.Where;
  return A.File == B.File &&
         (A.Begin == B.Begin || (A.Begin < B.End && B.Begin < A.End));
}

bool FixBatch::add(ArrayRef<Edit> Edits) {
  for (const Edit &New : Edits)
    if (any_of(Accepted, [&](const Edit &Old) { return overlap(Old, New); }))
      return false;
  append_range(Accepted, Edits);
  return true;
}

static Error writeAll(const std::map<std::string, std::string> &Files) {
  for (const auto &[Path, Text] : Files)
    if (Error E = writeFile(Path, Text))
      return E;
  return Error::success();
}

Error FixBatch::write() {
  sort(Accepted);
  for (const Edit &Next : Accepted) {
    const auto [File, IsFirst] = Originals.try_emplace(Next.Where.File);
    if (IsFirst)
      if (Error E = readFile(File->first).moveInto(File->second))
        return E;
    if (xxh3_64bits(File->second) != Next.FileHash)
      return createStringError("'" + File->first +
                               "' changed during the run, and was not fixed");
  }
  std::map<std::string, std::string> Files = Originals;
  // From the end, so that the offsets still to come stay right.
  for (const Edit &Next : reverse(Accepted)) {
    const Span &Where = Next.Where;
    Files[Where.File].replace(Where.Begin.Offset,
                              Where.End.Offset - Where.Begin.Offset, Next.Text);
  }
  // Half of a fix to a declaration and its definition would not compile.
  Error Failure = writeAll(Files);
  if (Failure)
    consumeError(undo());
  return Failure;
}

Error FixBatch::undo() const {
  Error Failures = Error::success();
  for (const auto &[Path, Text] : Originals)
    Failures = joinErrors(std::move(Failures), writeFile(Path, Text));
  return Failures;
}

} // namespace awaitlint::cli
