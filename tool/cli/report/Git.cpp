//===--- Git.cpp - Asks git -----------------------------------------------===//

#include "tool/cli/report/Git.h"
#include "tool/cli/Files.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"

using namespace llvm;

namespace awaitlint::cli {

Expected<std::string> runGit(StringRef Folder, ArrayRef<StringRef> Arguments) {
  const ErrorOr<std::string> Git = sys::findProgramByName("git");
  if (!Git)
    return createStringError("git is not on the PATH");
  SmallString<128> Output, Log;
  for (SmallString<128> *Path : {&Output, &Log})
    if (auto Code = sys::fs::createTemporaryFile("awaitlint", "", *Path))
      return createStringError("cannot create a temporary file: " +
                               Code.message());
  const FileRemover RemoveOutput(Output), RemoveLog(Log);
  sys::RemoveFileOnSignal(Output);
  sys::RemoveFileOnSignal(Log);

  SmallVector<StringRef> Command = {*Git, "-C", Folder};
  append_range(Command, Arguments);
  if (sys::ExecuteAndWait(*Git, Command, /*Env=*/std::nullopt,
                          /*Redirects=*/{"", Output.str(), Log.str()}) == 0)
    return readFile(Output);
  Expected<std::string> Reason = readFile(Log);
  if (!Reason)
    return Reason.takeError();
  return createStringError("git failed: " + StringRef(*Reason).trim());
}

/// The new path of \p File in the difference between \p Trees.
static std::string findRenameIn(StringRef Folder, ArrayRef<StringRef> Trees,
                                StringRef File) {
  SmallVector<StringRef> Arguments = {"diff",           "--find-renames", "-l0",
                                      "--relative",     "--name-status",  "-z",
                                      "--diff-filter=R"};
  append_range(Arguments, Trees);
  Arguments.push_back("--");
  const std::string Renames =
      expectedToOptional(runGit(Folder, Arguments)).value_or("");
  SmallVector<StringRef> Fields;
  StringRef(Renames).split(Fields, '\0');
  for (ArrayRef<StringRef> Rest = Fields; Rest.size() >= 3;
       Rest = Rest.drop_front(3))
    if (Rest[1] == File)
      return Rest[2].str();
  return "";
}

std::optional<std::string> findRenamed(StringRef Folder, StringRef File) {
  StringSet<> Seen;
  std::string Path = File.str();
  while (!sys::fs::exists(Folder + "/" + Path)) {
    if (!Seen.insert(Path).second)
      return std::nullopt;
    std::string Next = findRenameIn(Folder, {"HEAD"}, Path);
    if (Next.empty()) {
      const std::string Removal =
          expectedToOptional(runGit(Folder, {"--literal-pathspecs", "rev-list",
                                             "-1", "HEAD", "--", Path}))
              .value_or("");
      if (const StringRef Commit = StringRef(Removal).trim(); !Commit.empty())
        Next = findRenameIn(Folder, {Commit.str() + "^", Commit}, Path);
    }
    if (Next.empty())
      return std::nullopt;
    Path = std::move(Next);
  }
  return Path == File ? std::nullopt : std::optional(Path);
}

} // namespace awaitlint::cli
