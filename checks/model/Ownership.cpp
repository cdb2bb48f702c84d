//===--- Ownership.cpp - The user's code and a library's ------------------===//

#include "checks/model/Ownership.h"
#include "checks/model/DeclLookup.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace clang;
namespace path = llvm::sys::path;

namespace awaitlint {

Ownership::Ownership(const Model &Entries, ASTContext &Context,
                     ArrayRef<std::string> OwnFiles)
    : Entries(Entries), Context(Context) {
  FileManager &Files = Context.getSourceManager().getFileManager();
  for (const std::string &Path : OwnFiles)
    if (const OptionalFileEntryRef File = Files.getOptionalFileRef(Path))
      this->OwnFiles.insert(*File);
}

bool Ownership::isOwnFile(SourceLocation Loc) const {
  const SourceManager &Sources = Context.getSourceManager();
  return !OwnFiles.empty() &&
         OwnFiles.contains(Sources.getFileEntryForID(
             Sources.getDecomposedExpansionLoc(Loc).first));
}

bool Ownership::isInSystemHeader(SourceLocation Loc) const {
  return Context.getSourceManager().isInSystemHeader(Loc) && !isOwnFile(Loc);
}

/// The customary names of a folder for other projects' code.
static bool isVendorFolder(StringRef Name) {
  return llvm::is_contained<StringRef>(
      {"3rd_party", "3rdparty", "_deps", "deps", "extern", "external",
       "third-party", "third_party", "thirdparty", "vendor"},
      Name.lower());
}

bool isVendored(StringRef File, StringRef Source) {
  const auto Apart = std::mismatch(path::begin(File), path::end(File),
                                   path::begin(Source), path::end(Source));
  return std::any_of(Apart.first, path::end(File), isVendorFolder);
}

bool Ownership::isInDependency(SourceLocation Loc) {
  const SourceManager &Sources = Context.getSourceManager();
  const StringRef File = pathOf(Loc);
  const auto [Slot, IsNew] = Vendored.try_emplace(File);
  if (IsNew)
    Slot->second = isVendored(
        File, pathOf(Sources.getLocForStartOfFile(Sources.getMainFileID())));
  return (Slot->second || Sources.isInSystemHeader(Loc)) && !isOwnFile(Loc);
}

std::string Ownership::findOpaqueNamespace(const Decl &D) const {
  for (const DeclContext *Scope = D.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      if (std::string Name = DeclLookup::nameOf(*Namespace);
          Entries.isOpaqueNamespace(Name))
        return Name;
  return "";
}

bool Ownership::isInOpaqueNamespace(const Decl &D) const {
  return !findOpaqueNamespace(D).empty();
}

StringRef Ownership::pathOf(SourceLocation Loc) const {
  const SourceManager &Sources = Context.getSourceManager();
  const OptionalFileEntryRef File = Sources.getFileEntryRefForID(
      Sources.getDecomposedExpansionLoc(Loc).first);
  return File ? Sources.getFileManager().getCanonicalName(*File) : "";
}

/// \p File or the nearest folder above it that has a name from \p Namespace, as
/// `include/acme` and `acme.hpp` have from `acme::net`. Empty if there is none.
static StringRef findNamesake(StringRef File, StringRef Namespace) {
  for (StringRef Path = File; !Path.empty(); Path = path::parent_path(Path))
    for (const StringRef Part : llvm::split(Namespace, "::"))
      if (path::stem(Path).equals_insensitive(Part))
        return Path;
  return "";
}

/// A library is where the declarations are that its model names. Classes show
/// that best, since a project may overload a function.
const Ownership::Home &Ownership::homeOf(StringRef Namespace) {
  const auto [Slot, IsNew] = Homes.try_emplace(Namespace);
  Home &Result = Slot->second;
  if (!IsNew)
    return Result;

  const std::string Prefix = (Namespace + "::").str();
  SmallVector<StringRef> Types, Functions;
  for (const ModelName &Name : Entries.names())
    for (const StringRef Spelling : Name.Spellings)
      if (Spelling.starts_with(Prefix))
        (Name.IsType ? Types : Functions).push_back(Spelling);
  Result.IsAnywhere = Types.empty() && Functions.empty();

  for (const ArrayRef<StringRef> Names :
       {ArrayRef(Types), ArrayRef(Functions)}) {
    for (const StringRef Name : Names) {
      const Decl *Found = DeclLookup::findDecl(Context, Name);
      if (const auto *Class = dyn_cast_if_present<TagDecl>(Found))
        Found = Class->getDefinition();
      const StringRef File = Found ? pathOf(Found->getLocation()) : "";
      if (File.empty())
        continue;
      const StringRef Namesake = findNamesake(File, Namespace);
      Result.Paths.emplace_back(Namesake.empty() ? path::parent_path(File)
                                                 : Namesake);
    }
    if (!Result.Paths.empty())
      break;
  }
  llvm::sort(Result.Paths);
  Result.Paths.erase(llvm::unique(Result.Paths), Result.Paths.end());
  return Result;
}

bool Ownership::isOpaque(const Decl &D) {
  const SourceManager &Sources = Context.getSourceManager();
  const SourceLocation Loc = D.getLocation();
  const std::string Namespace = findOpaqueNamespace(D);
  if (Namespace.empty() || Sources.isInMainFile(Loc) || isOwnFile(Loc))
    return false;
  if (Sources.isInSystemHeader(Loc))
    return true;

  const Home &Library = homeOf(Namespace);
  const StringRef File = pathOf(Loc);
  if (Library.IsAnywhere || File.empty())
    return true;
  if (Library.Paths.empty())
    return !findNamesake(File, Namespace).empty();
  return llvm::any_of(Library.Paths, [&](const std::string &Path) {
    return File == Path || File.starts_with(Path + "/");
  });
}

bool Ownership::isOpaqueSoFar(const Decl &D) {
  const std::string Namespace = findOpaqueNamespace(D);
  if (Namespace.empty())
    return false;
  if (homeOf(Namespace).IsAnywhere)
    return isInDependency(D.getLocation());
  const auto IsAtHome = [&] {
    return !homeOf(Namespace).Paths.empty() && isOpaque(D);
  };
  // A home only grows, with each declaration that the model names.
  if (const StringRef File = pathOf(D.getLocation());
      !IsAtHome() && std::exchange(LastSearch[Namespace], File) != File)
    Homes.erase(Namespace);
  return IsAtHome();
}

} // namespace awaitlint
