//===--- Database.cpp - A build's compile_commands.json -------------------===//

#include "tool/cli/project/Database.h"
#include "tool/cli/Files.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace clang::tooling;
using namespace llvm;

namespace awaitlint::cli {

static std::optional<std::string> databaseIn(StringRef Folder) {
  for (StringRef Name :
       {"compile_commands.json", "build/compile_commands.json"}) {
    SmallString<256> Path(Folder);
    sys::path::append(Path, Name);
    if (sys::fs::exists(Path))
      return std::string(Path);
  }
  return std::nullopt;
}

std::optional<std::string> Database::findFolder(StringRef Start) {
  for (StringRef Folder = Start; !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    if (databaseIn(Folder))
      return Folder.str();
  return std::nullopt;
}

static Expected<std::unique_ptr<CompilationDatabase>> parse(StringRef Text) {
  // Clang's reader would return the entries before a syntax error as if they
  // were the whole project. It also reads YAML, whose escapes are not JSON's.
  Expected<json::Value> Json = json::parse(dropByteOrderMark(Text));
  if (!Json)
    return Json.takeError();
  std::string Normalized;
  raw_string_ostream(Normalized) << *Json;

  std::string Reason;
  if (auto Parsed = JSONCompilationDatabase::loadFromBuffer(
          Normalized, Reason, JSONCommandLineSyntax::AutoDetect))
    return Parsed;
  return createStringError(Reason);
}

Expected<Database> Database::load(StringRef Path) {
  std::string File = Path.str();
  if (sys::fs::is_directory(Path))
    File = databaseIn(Path).value_or(File + "/compile_commands.json");
  Expected<std::string> Text = readFile(File);
  if (!Text)
    return Text.takeError();
  Expected<std::unique_ptr<CompilationDatabase>> Parsed = parse(*Text);
  if (!Parsed)
    return createFileError(File, Parsed.takeError());

  Database Result;
  const std::string Folder = sys::path::parent_path(canonicalPath(File)).str();
  for (CompileCommand &Command : (*Parsed)->getAllCompileCommands()) {
    SmallString<256> Directory(Command.Directory), Source(Command.Filename);
    sys::path::make_absolute(Folder, Directory);
    sys::path::make_absolute(Directory, Source);
    Command.Directory = Directory.str();
    Command.Filename = Source.str();
    Result.Entries[canonicalPath(Source)].push_back(std::move(Command));
  }
  Result.Inferred = inferMissingCompileCommands(std::move(*Parsed));
  return Result;
}

bool Database::isUnityBuild() const {
  return any_of(make_first_range(Entries),
                [](StringRef File) { return File.contains("/Unity/unity_"); });
}

} // namespace awaitlint::cli
