//===--- Project.cpp - The files of a run and their flags -----------------===//

#include "tool/cli/project/Project.h"
#include "tool/cli/Files.h"
#include "tool/cli/Installation.h"
#include "tool/cli/project/BuildCommand.h"
#include "tool/cli/project/Checkout.h"
#include "tool/cli/project/FileKinds.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace awaitlint::cli {

/// The innermost folder that holds all the sources below \p Top, and with them
/// the database unless that takes the whole file system.
static std::string findCommonFolder(const Database &Build, StringRef Top) {
  StringRef Common;
  const auto Widen = [&](StringRef File) {
    StringRef Folder = Common.empty() ? sys::path::parent_path(File) : Common;
    while (!isWithin(File, Folder))
      Folder = sys::path::parent_path(Folder);
    if (isWithin(File, Top) && Folder != "/")
      Common = Folder;
  };
  for_each(make_first_range(Build.entries()), Widen);
  Widen(Build.path());
  return Common.str();
}

Expected<Project> Project::open(const ProjectFlags &Flags) {
  if (Flags.DatabasePath && Flags.CompilerFlags)
    return createStringError("give either -p or flags after '--', not both");

  const std::string Here = canonicalPath(".");
  const std::string Start =
      Flags.Paths.empty() ? Here : canonicalPath(Flags.Paths.front());
  std::optional<std::string> Found;
  if (!Flags.DatabasePath && !Flags.CompilerFlags) {
    Found = Database::findFolder(Start);
    if (!Found)
      Found = Database::findFolder(Here);
    if (!Found && Flags.Paths.empty())
      return createStringError(
          "no compile_commands.json here, in build/ or above; configure with "
          "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON, name its folder with -p, or "
          "name the files to lint");
  }

  Project Result(Flags);
  if (const auto &Path = Found ? Found : Flags.DatabasePath)
    if (Error E = Database::load(*Path).moveInto(Result.Build))
      return E;

  std::optional<std::string> Root =
      Flags.Root ? canonicalPath(*Flags.Root) : findRepository(Start);
  // Files that are named take nothing from a database that was merely found.
  if (Result.Build && (!Found || !sys::fs::is_regular_file(Start))) {
    const std::string Checkout = Root.value_or(Here);
    if (Error E = checkSameCheckout(*Result.Build, Checkout))
      return E;
    if (Found && Found != Checkout)
      if (Error E = checkSameCheckout(*Result.Build, *Found))
        return E;
  }
  // The call may come from a build folder outside the checkout.
  if (Result.Build)
    for (const auto &[File, Commands] : Result.Build->entries())
      if (!Root && !isWithin(File, Commands.front().Directory))
        Root = findRepository(File);
  Result.SourceTree = Result.Root = Root.value_or(Found.value_or(Here));
  // The current folder may be far above the project, as in a container.
  if (Result.Build && !Root && !Found)
    Result.SourceTree = findCommonFolder(*Result.Build, Here);

  if (Error E = Exclusions::create(Flags.Excluded, Result.Root)
                    .moveInto(Result.Excluded))
    return E;
  return Result;
}

std::set<std::string> Project::sources() const {
  std::set<std::string> Files;
  if (Build)
    for (const std::string &File : make_first_range(Build->entries()))
      if (!excludes(File))
        Files.insert(File);
  return Files;
}

std::optional<std::string> Project::databasePath() const {
  return Build ? std::optional(Build->path()) : std::nullopt;
}

unsigned Project::countExcluded(StringRef Folder) const {
  if (!Build)
    return 0;
  return count_if(make_first_range(Build->entries()), [&](StringRef File) {
    return isSourceName(File) && isWithin(File, Folder) && excludes(File);
  });
}

bool Project::isCompiled(const std::string &File) const {
  return Build && Build->entries().contains(File);
}

/// The entries of the files below \p Folder.
static auto entriesIn(const Database &Build, StringRef Folder) {
  const std::string Stem = Folder.rtrim('/').str();
  return make_range(Build.entries().lower_bound(Stem + '/'),
                    Build.entries().lower_bound(Stem + char('/' + 1)));
}

/// Whether \p Folder is a build folder or a nested repository that the build
/// takes no source from.
bool Project::isAnotherTree(const std::string &Folder) const {
  const auto Has = [&](StringRef Name) {
    return sys::fs::exists(Folder + "/" + Name);
  };
  return Build && entriesIn(*Build, Folder).empty() &&
         (Has(".git") || Has("CMakeCache.txt") || Has("meson-info"));
}

void Project::addSourcesIn(const std::string &Path, Target &Folder) const {
  if (Build)
    for (const std::string &File : make_first_range(entriesIn(*Build, Path)))
      if (!excludes(File))
        Folder.Sources.insert(File);
}

void Project::addFile(const std::string &File, bool IsNamed,
                      Target &Found) const {
  if (excludes(File))
    return;
  if (Build && Build->unityFiles().contains(File)) {
    for (const std::string &Source : Build->unityFiles().at(File))
      if (IsNamed && isCompiled(Source))
        addFile(Source, IsNamed, Found);
  } else if (isCompiled(File)) {
    Found.Sources.insert(File);
  } else if (isHeaderName(File)) {
    Found.Headers.insert(File);
  } else if (IsNamed || isSourceName(File)) {
    (IsNamed || !Build ? Found.Sources : Found.Unbuilt).insert(File);
  }
}

Error Project::addFolder(Target &Folder) const {
  addSourcesIn(Folder.Path, Folder);
  std::error_code Code;
  for (sys::fs::recursive_directory_iterator
           Entry(Folder.Path, Code, /*follow_symlinks=*/false),
       End;
       Entry != End && !Code; Entry.increment(Code)) {
    const std::string &Path = Entry->path();
    const StringRef Name = sys::path::filename(Path);
    if (Name.starts_with('.') || Name == "CMakeFiles" || excludes(Path)) {
      Entry.no_push();
    } else if (Entry->type() == sys::fs::file_type::directory_file) {
      if (isAnotherTree(Path))
        Entry.no_push();
    } else if (Entry->type() == sys::fs::file_type::symlink_file) {
      const std::string Linked = canonicalPath(Path);
      addFile(Linked, /*IsNamed=*/false, Folder);
      if (!isWithin(Folder.Path, Linked))
        addSourcesIn(Linked, Folder);
    } else {
      addFile(Path, /*IsNamed=*/false, Folder);
    }
  }
  return errorCodeToError(Code);
}

Expected<Target> Project::resolve(StringRef Path) const {
  Target Result;
  Result.Path = canonicalPath(Path);
  sys::fs::file_status Status;
  if (const std::error_code Code = sys::fs::status(Path, Status))
    return errorCodeToError(Code);

  Result.IsFolder = is_directory(Status);
  if (!Result.IsFolder)
    addFile(Result.Path, /*IsNamed=*/true, Result);
  else if (Error E = addFolder(Result))
    return E;
  return Result;
}

Expected<Compilation> Project::compilationOf(const std::string &File) const {
  Job Work;
  Work.File = File;
  // A database that was merely found may have nothing to do with this file.
  if (!isCompiled(File) && !Flags->DatabasePath) {
    Work.Directory = canonicalPath(".");
    Work.Arguments = {findClang(), "-xc++", "-std=c++20"};
    if (Flags->CompilerFlags)
      append_range(Work.Arguments, *Flags->CompilerFlags);
    Work.Arguments.insert(Work.Arguments.end(), {"--", File});
    return Compilation{{std::move(Work)}};
  }

  const Database::Commands Commands =
      isCompiled(File) ? Build->entries().at(File) : Build->borrowFor(File);
  if (Commands.empty())
    return createStringError("it has no compile command");
  Compilation Result;
  for (const BuildEntry &Command : Commands) {
    Expected<ClangCommand> Translated =
        translateBuildCommand(Command, Build->precompiledHeaders());
    if (!Translated)
      return Translated.takeError();
    Result.IsDeviceCode |= Translated->Kind == Language::DeviceCxx;
    if (Translated->Kind != Language::Cxx)
      continue;
    Work.Directory = Command.Directory;
    Work.Arguments = std::move(Translated->Arguments);
    Work.Arguments.insert(Work.Arguments.end(), {"--", Command.Filename});
    Work.Siblings = Command.Siblings;
    Work.IgnoreUnknownFlags = true;
    Result.Jobs.push_back(Work);
  }
  return Result;
}

} // namespace awaitlint::cli
