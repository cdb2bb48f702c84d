//===--- Project.cpp - The files of a run and their flags -----------------===//

#include "tool/cli/project/Project.h"
#include "tool/cli/Files.h"
#include "tool/cli/project/BuildCommand.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tooling::CompileCommand;

namespace awaitlint::cli {

static bool isSourceName(StringRef File) {
  return is_contained<StringRef>({".cpp", ".cc", ".cxx", ".c++", ".C"},
                                 sys::path::extension(File));
}

static bool isHeaderName(StringRef File) {
  return is_contained<StringRef>({".h", ".hpp", ".hh", ".hxx", ".h++", ".H",
                                  ".inc", ".inl", ".ipp", ".tcc", ".tpp"},
                                 sys::path::extension(File));
}

static std::optional<std::string> findRepository(StringRef Start) {
  for (StringRef Folder = Start; !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    if (sys::fs::exists(Folder + "/.git"))
      return Folder.str();
  return std::nullopt;
}

Expected<Project> Project::open(const ProjectFlags &Flags) {
  if (Flags.DatabasePath && Flags.CompilerFlags)
    return createStringError("give either -p or flags after '--', not both");
  if (Flags.Root && !sys::fs::is_directory(*Flags.Root))
    return createStringError("--root '" + *Flags.Root + "' is not a folder");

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
  if (const auto &Path = Found ? Found : Flags.DatabasePath) {
    if (Error E = Database::load(*Path).moveInto(Result.Build))
      return E;
    Result.IsUnityBuild = Result.Build->isUnityBuild();
  }

  std::optional<std::string> Root =
      Flags.Root ? canonicalPath(*Flags.Root) : findRepository(Start);
  // The call may come from a build folder outside the checkout.
  if (Result.Build)
    for (const auto &[File, Commands] : Result.Build->entries())
      if (!Root && !isWithin(File, Commands.front().Directory))
        Root = findRepository(File);
  Result.Root = Root.value_or(Found.value_or(Here));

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

bool Project::isCompiled(const std::string &File) const {
  return Build && Build->entries().contains(File);
}

bool Project::isIncluded(const std::string &File) const {
  return !isCompiled(File) &&
         (isHeaderName(File) || (IsUnityBuild && isSourceName(File)));
}

bool Project::isUnbuiltSource(const std::string &File) const {
  return isSourceName(File) && !isCompiled(File) && !isIncluded(File) &&
         !excludes(File);
}

Error Project::addFolder(Target &Folder) const {
  for (const std::string &File : sources())
    if (isWithin(File, Folder.Path))
      Folder.Sources.insert(File);

  std::error_code Code;
  for (sys::fs::recursive_directory_iterator
           Entry(Folder.Path, Code, /*follow_symlinks=*/false),
       End;
       Entry != End && !Code; Entry.increment(Code)) {
    const std::string &File = Entry->path();
    if (sys::path::filename(File).starts_with('.') || excludes(File))
      Entry.no_push();
    else if (isIncluded(File))
      Folder.Headers.insert(canonicalPath(File));
    else if (!Build && isSourceName(File))
      Folder.Sources.insert(canonicalPath(File));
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
  if (Result.IsFolder) {
    if (Error E = addFolder(Result))
      return E;
  } else if (!excludes(Result.Path)) {
    (isIncluded(Result.Path) ? Result.Headers : Result.Sources)
        .insert(Result.Path);
  }
  return Result;
}

Expected<std::vector<Job>> Project::jobsFor(const std::string &File) const {
  Job Work;
  Work.File = File;
  // A database that was merely found may have nothing to do with this file.
  if (!isCompiled(File) && !Flags->DatabasePath) {
    Work.Directory = canonicalPath(".");
    Work.Arguments = {AWAITLINT_CLANG_PATH, "-xc++", "-std=c++20"};
    if (Flags->CompilerFlags)
      append_range(Work.Arguments, *Flags->CompilerFlags);
    Work.Arguments.insert(Work.Arguments.end(), {"--", File});
    return std::vector<Job>{std::move(Work)};
  }

  const Database::Commands Commands =
      isCompiled(File) ? Build->entries().at(File) : Build->borrowFor(File);
  if (Commands.empty())
    return createStringError("it has no compile command");
  std::vector<Job> Jobs;
  for (const CompileCommand &Command : Commands) {
    std::optional<std::vector<std::string>> Arguments;
    if (Error E = translateBuildCommand(Command).moveInto(Arguments))
      return E;
    if (!Arguments)
      continue;
    Work.Directory = Command.Directory;
    Work.Arguments = std::move(*Arguments);
    Work.Arguments.insert(Work.Arguments.end(), {"--", Command.Filename});
    Work.IgnoreUnknownFlags = true;
    Jobs.push_back(Work);
  }
  return Jobs;
}

} // namespace awaitlint::cli
