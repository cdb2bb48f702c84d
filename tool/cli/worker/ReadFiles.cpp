//===--- ReadFiles.cpp - The files that a parse has read ------------------===//

#include "tool/cli/worker/ReadFiles.h"
#include "checks/project/Analysis.h"
#include "tool/cli/Files.h"
#include "tool/cli/project/FileKinds.h"
#include "tool/cli/worker/FindingBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace awaitlint::cli {

static void listUnreadCoroutines(const ASTContext &Context, const Job &Work,
                                 JobResult &Result) {
  const Analysis *Flow = Analysis::find(Context);
  if (!Flow)
    return;
  const SourceManager &Sources = Context.getSourceManager();
  llvm::SmallSetVector<FileID, 8> Libraries;
  for (const SourceLocation Location : Flow->functions().OpaqueFunctions)
    Libraries.insert(Sources.getDecomposedExpansionLoc(Location).first);
  for (const FileID File : Libraries)
    if (std::string Path = canonicalPath(
            Sources.getFilename(Sources.getLocForStartOfFile(File)));
        isWithin(Path, Work.Root) && hasCoroutine(Sources.getBufferData(File)))
      Result.LibraryHeaders.push_back(std::move(Path));

  const auto ToSpan = [&](SourceLocation Location) {
    return lineOf(Location, Sources);
  };
  llvm::append_range(Result.Instantiated,
                     llvm::map_range(Flow->functions().Instantiated, ToSpan));
  llvm::append_range(Result.Uninstantiated,
                     llvm::map_range(Flow->functions().Uninstantiated, ToSpan));
}

void listReadFiles(const CompilerInstance &Compiler, const Job &Work,
                   JobResult &Result) {
  const SourceManager &Sources = Compiler.getSourceManager();
  // System headers are many, and their folders few.
  llvm::StringMap<std::string> Folders;
  for (unsigned I = 0; I < Sources.local_sloc_entry_size(); ++I) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(I);
    if (!Entry.isFile())
      continue;
    const SrcMgr::ContentCache &Contents = Entry.getFile().getContentCache();
    const OptionalFileEntryRef File = Contents.OrigEntry;
    if (!File)
      continue;
    const StringRef Text = Contents.getBufferDataIfLoaded().value_or("");
    const auto [Folder, IsNew] = Folders.try_emplace(File->getDir().getName());
    if (IsNew)
      Folder->second = canonicalPath(Folder->first());
    const bool IsSystem = isSystem(Entry.getFile().getFileCharacteristic());
    if (!IsSystem)
      Result.Files.push_back(File->getName().str());
    if (!isWithin(Folder->second, Work.Root) ||
        !(IsSystem || isVendored(Folder->second, Work.File)) ||
        !hasCoroutine(Text))
      continue;
    if (std::string Path = canonicalPath(File->getName()); IsSystem)
      Result.SystemHeaders.push_back(std::move(Path));
    else if (!llvm::is_contained(Work.OwnFiles, Path))
      Result.VendoredHeaders.push_back(std::move(Path));
  }

  // A preamble serves other calls too.
  if (Compiler.getLangOpts().CompilingPCH)
    return;
  for (const std::string &Path : Work.OwnFiles)
    if (findStart(Sources, Path).isValid())
      Result.Files.push_back(Path);
  if (Compiler.hasASTContext())
    listUnreadCoroutines(Compiler.getASTContext(), Work, Result);
}

bool readOwnFileAsSystemHeader(const CompilerInstance &Compiler,
                               const Job &Work) {
  const SourceManager &Sources = Compiler.getSourceManager();
  return llvm::any_of(Work.OwnFiles, [&](StringRef Path) {
    // A pragma makes only the rest of its file a system header.
    const SourceLocation Start = findStart(Sources, Path);
    return Start.isValid() &&
           Sources.isInSystemHeader(
               Sources.getLocForEndOfFile(Sources.getFileID(Start)));
  });
}

} // namespace awaitlint::cli
