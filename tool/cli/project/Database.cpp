//===--- Database.cpp - A build's compile_commands.json -------------------===//

#include "tool/cli/project/Database.h"
#include "tool/cli/Files.h"
#include "tool/cli/project/FileKinds.h"
#include "tool/cli/project/Unity.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace clang::tooling;
using namespace llvm;

namespace awaitlint::cli {

/// Unity files may gather others, and by mistake themselves.
static constexpr unsigned MaxUnityDepth = 4;

namespace {

/// The entries that may lend their flags.
class CxxSources : public CompilationDatabase {
public:
  explicit CxxSources(const Database &Build) {
    for (const auto &[File, Commands] : Build.entries())
      if (isSourceName(File))
        First.try_emplace(File, Commands.front());
  }

  std::vector<CompileCommand>
  getCompileCommands(StringRef File) const override {
    const auto Found = First.find(File);
    if (Found == First.end())
      return {};
    return {Found->second};
  }

  std::vector<std::string> getAllFiles() const override {
    return {First.keys().begin(), First.keys().end()};
  }

private:
  StringMap<CompileCommand> First;
};

} // namespace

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

  Database Result = of(**Parsed, canonicalPath(File));
  Result.Inferred =
      inferMissingCompileCommands(std::make_unique<CxxSources>(Result));
  return Result;
}

Database Database::of(const CompilationDatabase &Written, std::string Path) {
  Database Result;
  Result.Path = std::move(Path);
  for (CompileCommand &Command : Written.getAllCompileCommands()) {
    SmallString<256> Directory(Command.Directory), Source(Command.Filename);
    sys::path::make_absolute(sys::path::parent_path(Result.Path), Directory);
    sys::path::make_absolute(Directory, Source);
    Command.Directory = Directory.str();
    Command.Filename = Source.str();
    Result.add({std::move(Command), {}}, /*Depth=*/0);
  }
  return Result;
}

/// The real path of the precompiled header that \p Command makes, if any.
static std::optional<std::string>
findPrecompiledOutput(const CompileCommand &Command) {
  const auto Flag = find(Command.CommandLine, "-o");
  if (!isHeaderName(Command.Filename) || Command.CommandLine.end() - Flag < 2)
    return std::nullopt;
  SmallString<256> Output(Flag[1]);
  if (!Output.ends_with(".gch") && !Output.ends_with(".pch"))
    return std::nullopt;
  sys::path::make_absolute(Command.Directory, Output);
  return canonicalPath(Output);
}

void Database::add(BuildEntry Entry, unsigned Depth) {
  if (const std::optional<std::string> Output = findPrecompiledOutput(Entry)) {
    Precompiled[*Output] = Entry.Filename;
    return;
  }
  const std::string File = canonicalPath(Entry.Filename);
  std::vector<std::string> Gathered;
  if (isSourceName(File) && Depth < MaxUnityDepth)
    Gathered = readUnityFile(Entry.Filename, Entry.Directory);
  if (Gathered.empty())
    return Entries[File].push_back(std::move(Entry));

  for (const std::string &Source : Gathered) {
    Entry.Filename = Source;
    add(Entry, Depth + 1);
    UnityFiles[File].insert(Entry.Siblings.emplace_back(canonicalPath(Source)));
  }
}

Database::Commands Database::borrowFor(StringRef File) const {
  Commands Borrowed;
  for (CompileCommand &Command : Inferred->getCompileCommands(File))
    Borrowed.push_back({std::move(Command), {}});
  return Borrowed;
}

} // namespace awaitlint::cli
