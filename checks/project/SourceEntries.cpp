//===--- SourceEntries.cpp - Source locations in a bundle -----------------===//

#include "checks/project/SourceEntries.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace awaitlint {

SourceEntry SourceEntries::describe(SourceLocation Loc) {
  const FileID Id = Sources.getFileID(Loc);
  if (Loc.isMacroID()) {
    const SrcMgr::ExpansionInfo &Info = Sources.getSLocEntry(Id).getExpansion();
    return MacroExpansion{
        Info.getSpellingLoc(), Info.getExpansionLocStart(),
        Info.isMacroArgExpansion() ? SourceLocation()
                                   : Info.getExpansionLocEnd(),
        Sources.getFileIDSize(Id), Info.isExpansionTokenRange()};
  }
  const OptionalFileEntryRef File = Sources.getFileEntryRefForID(Id);
  if (!File)
    return SourceBuffer{Sources.getBufferName(Loc).str(),
                        Sources.getFileIDSize(Id)};
  StringRef Path = Sources.getFileManager().getCanonicalName(*File);
  Described.emplace(Path);
  Path.consume_front(Root + "/");
  return SourceFile{Path.str(), Sources.isInSystemHeader(Loc)};
}

SourceLocation SourceEntries::open(const SourceFile &File) {
  const auto [Slot, IsNew] = Opened.try_emplace({File.Path, File.IsSystem});
  if (!IsNew)
    return Slot->second;
  SmallString<256> Path(File.Path);
  llvm::sys::path::make_absolute(Root, Path);
  if (const OptionalFileEntryRef Found =
          Sources.getFileManager().getOptionalFileRef(Path))
    Slot->second = Sources.getLocForStartOfFile(Sources.createFileID(
        *Found, {}, File.IsSystem ? SrcMgr::C_System : SrcMgr::C_User));
  return Slot->second;
}

SourceLocation SourceEntries::open(const SourceEntry &Entry) {
  if (const auto *File = std::get_if<SourceFile>(&Entry))
    return open(*File);
  if (const auto *Buffer = std::get_if<SourceBuffer>(&Entry))
    return Sources.getLocForStartOfFile(
        Sources.createFileID(llvm::WritableMemoryBuffer::getNewMemBuffer(
            Buffer->Size, Buffer->Name)));
  const auto &[Spelling, Begin, End, Size, IsTokenRange] =
      std::get<MacroExpansion>(Entry);
  if (Spelling.isInvalid() || Begin.isInvalid())
    return Begin;
  return End.isValid()
             ? Sources.createExpansionLoc(Spelling, Begin, End, Size,
                                          IsTokenRange)
             : Sources.createMacroArgExpansionLoc(Spelling, Begin, Size);
}

} // namespace awaitlint
