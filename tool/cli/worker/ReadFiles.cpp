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
  const auto FilesOf = [&](ArrayRef<SourceLocation> Locations) {
    llvm::SmallSetVector<StringRef, 8> Names;
    for (const SourceLocation Location : Locations)
      Names.insert(Sources.getFilename(Sources.getExpansionLoc(Location)));
    std::vector<std::string> Paths;
    for (const StringRef Name : Names)
      if (std::string Path = canonicalPath(Name); isWithin(Path, Work.Root))
        Paths.push_back(std::move(Path));
    return Paths;
  };
  Result.LibraryHeaders = FilesOf(Flow->functions().OpaqueCoroutines);
  Result.VendoredHeaders = FilesOf(Flow->functions().VendoredCoroutines);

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
  llvm::StringMap<bool> IsUnderRoot;
  for (unsigned I = 0; I < Sources.local_sloc_entry_size(); ++I) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(I);
    if (!Entry.isFile())
      continue;
    const SrcMgr::ContentCache &Contents = Entry.getFile().getContentCache();
    const OptionalFileEntryRef File = Contents.OrigEntry;
    if (!File)
      continue;
    if (!isSystem(Entry.getFile().getFileCharacteristic())) {
      Result.Files.push_back(File->getName().str());
      continue;
    }
    const auto [Folder, IsNew] =
        IsUnderRoot.try_emplace(File->getDir().getName());
    if (IsNew)
      Folder->second = isWithin(canonicalPath(Folder->first()), Work.Root);
    if (Folder->second &&
        hasCoroutine(Contents.getBufferDataIfLoaded().value_or("")))
      Result.SystemHeaders.push_back(canonicalPath(File->getName()));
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
