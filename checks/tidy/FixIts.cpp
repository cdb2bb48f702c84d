//===--- FixIts.cpp - A rewrite in the project's style --------------------===//

#include "checks/tidy/FixIts.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Format/Format.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;
using tooling::Replacements;

namespace awaitlint {

/// Whether \p Style would change other lines than those of \p Edits even
/// without them, as it does in a long statement that was never formatted.
static bool spreads(const format::FormatStyle &Style, StringRef Code,
                    const Replacements &Edits) {
  const size_t Begin = Code.rfind('\n', Edits.begin()->getOffset()) + 1;
  const size_t End = std::min(Code.find('\n', Edits.rbegin()->getOffset() +
                                                  Edits.rbegin()->getLength()),
                              Code.size());
  return llvm::any_of(
      format::reformat(Style, Code, tooling::Range(Begin, End - Begin)),
      [&](const tooling::Replacement &Each) {
        return Each.getOffset() > End ||
               Each.getOffset() + Each.getLength() < Begin;
      });
}

/// A style that can't be read leaves the edits as they are.
static Replacements layOut(const Replacements &Edits, FileID File,
                           const SourceManager &Sources) {
  FileManager &Files = Sources.getFileManager();
  const StringRef Code = Sources.getBufferData(File);
  std::optional<format::FormatStyle> Style =
      expectedToOptional(format::getStyle(
          "file", Files.getCanonicalName(*Sources.getFileEntryRefForID(File)),
          "none", /*Code=*/"", &Files.getVirtualFileSystem(),
          /*AllowUnknownOptions=*/true,
          [](const llvm::SMDiagnostic &, void *) {}));
  if (!Style || Style->DisableFormat || spreads(*Style, Code, Edits))
    return Edits;
  return expectedToOptional(format::formatReplacements(Code, Edits, *Style))
      .value_or(Edits);
}

std::vector<FixItHint> toFixIts(const Rewrite &Fix,
                                const SourceManager &Sources) {
  llvm::MapVector<FileID, Replacements> ByFile;
  for (const auto &[Begin, End, Text] : Fix.Edits)
    if (Begin.isInvalid() ||
        errorToBool(ByFile[Sources.getFileID(Begin)].add(
            {Sources, CharSourceRange::getCharRange(Begin, End), Text})))
      return {};

  std::vector<FixItHint> Hints;
  for (const auto &[File, Edits] : ByFile)
    for (const tooling::Replacement &Each : layOut(Edits, File, Sources)) {
      const unsigned Offset = Each.getOffset();
      Hints.push_back(FixItHint::CreateReplacement(
          CharSourceRange::getCharRange(
              Sources.getComposedLoc(File, Offset),
              Sources.getComposedLoc(File, Offset + Each.getLength())),
          Each.getReplacementText()));
    }
  return Hints;
}

} // namespace awaitlint
