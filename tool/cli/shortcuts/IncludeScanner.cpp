//===--- IncludeScanner.cpp - What a source is sure to include ------------===//

#include "tool/cli/shortcuts/IncludeScanner.h"
#include "checks/model/Ownership.h"
#include "tool/cli/Files.h"
#include "tool/cli/Installation.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Options/OptionUtils.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace clang;
namespace path = llvm::sys::path;

namespace awaitlint::cli {

static std::multimap<frontend::IncludeDirGroup, std::string>
listSearchPath(const Job &Work) {
  CreateInvocationOptions Setup;
  Setup.VFS = llvm::vfs::createPhysicalFileSystem();
  if (Setup.VFS->setCurrentWorkingDirectory(Work.Directory))
    return {};
  DiagnosticOptions Defaults;
  Setup.Diags = CompilerInstance::createDiagnostics(*Setup.VFS, Defaults,
                                                    new IgnoringDiagConsumer);
  Setup.RecoverOnError = true;
  const std::unique_ptr<CompilerInvocation> Invocation = createInvocation(
      llvm::map_to_vector(Work.Arguments, std::mem_fn(&std::string::c_str)),
      std::move(Setup));
  if (!Invocation)
    return {};
  std::multimap<frontend::IncludeDirGroup, std::string> Folders;
  for (const auto &Each : Invocation->getHeaderSearchOpts().UserEntries)
    Folders.emplace(Each.Group, Each.Path);
  return Folders;
}

IncludeScanner::IncludeScanner(const Job &Sample)
    : Sample(Sample),
      ClangFolder(canonicalPath(GetResourcesPath(findClang()))) {
  for (const auto &[Group, Folder] : listSearchPath(Sample)) {
    SmallString<256> Path(Folder);
    path::make_absolute(Sample.Directory, Path);
    Folders.push_back({canonicalPath(Path), Group == frontend::Quoted,
                       Group > frontend::Angled});
  }
  // To Clang, a folder that is given both ways is a system folder.
  for (const SearchFolder &System : std::vector(Folders))
    llvm::erase_if(Folders, [&](const SearchFolder &Each) {
      return System.IsSystem && !Each.IsSystem && Each.Path == System.Path;
    });
}

const Header *IncludeScanner::open(StringRef Folder, const IncludeLine &Line,
                                   bool IsSystem) {
  SmallString<256> Path(Line.Name);
  path::make_absolute(Folder, Path);
  const auto [Slot, IsUntried] = Tried.try_emplace(Path);
  if (!IsUntried || !llvm::sys::fs::is_regular_file(Path))
    return Slot->second;
  const auto [Known, IsNew] = Headers.try_emplace(canonicalPath(Path));
  if (IsNew) {
    const std::string Text = peekFile(Path);
    Known->second = {
        .Directive = IsSystem ? "#include <" + Line.Name + ">"
                              : ("#include \"" + Path + "\"").str(),
        .Path = Path.str().str(),
        .Weight = Text.size(),
        .IsDependency = IsSystem || isVendored(Known->first, Sample.File),
        .Lines = readDirectives(Text)};
    for (const IncludeLine &Each : Known->second.Lines.Includes)
      if (Each.IsAngled && Each.FollowsMacro)
        Known->second.Weight += DependencyWeight;
  }
  return Slot->second = &Known->second;
}

const Header *IncludeScanner::find(const IncludeLine &Line,
                                   StringRef Includer) {
  if (!Line.IsAngled)
    if (const Header *Found = open(path::parent_path(Includer), Line, false))
      return Found;
  for (const auto &[Folder, IsOnlyForQuotes, IsSystem] : Folders)
    if (!Line.IsAngled || !IsOnlyForQuotes)
      if (const Header *Found = open(Folder, Line, IsSystem))
        return Found;
  return nullptr;
}

struct IncludeScanner::Walk {
  llvm::DenseSet<std::pair<const Header *, unsigned>> Entered;
  HeaderList Found;
};

void IncludeScanner::follow(StringRef File, const Directives &Lines,
                            bool IsSure, Walk &State) {
  for (const IncludeLine &Line : Lines.Includes) {
    const Header *Next = find(Line, File);
    const bool IsNextSure = IsSure && Line.IsSure;
    // Only its includer can bring it into a preamble as it is meant.
    if (!Next || (Next->IsDependency && Line.FollowsMacro) ||
        !State.Entered.insert({Next, IsNextSure}).second)
      continue;
    // Some of Clang's own headers are errors on another processor.
    if (Next->Lines.IsGuarded &&
        (IsNextSure ||
         (Next->IsDependency && !isWithin(Next->Path, ClangFolder))))
      State.Found.insert(Next);
    if (!Next->IsDependency)
      follow(Next->Path, Next->Lines, IsNextSure, State);
  }
}

HeaderList IncludeScanner::scan(StringRef Source, const Directives &Lines) {
  SmallString<256> Path(Source);
  path::make_absolute(Sample.Directory, Path);
  Walk State;
  follow(Path, Lines, /*IsSure=*/true, State);
  return std::move(State.Found);
}

} // namespace awaitlint::cli
