//===--- Change.cpp - The lines changed since a revision ------------------===//

#include "tool/cli/report/Change.h"
#include "tool/cli/Files.h"
#include "tool/cli/report/Git.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <cstdlib>

using namespace llvm;

namespace awaitlint::cli {

/// Undoes the C-style quoting that git gives to unusual names in a patch.
static std::string unquote(StringRef Name) {
  Name.consume_back("\t");
  if (!Name.consume_front("\"") || !Name.consume_back("\""))
    return Name.str();
  constexpr StringRef Letters = "abtnvfr\"\\", Meanings = "\a\b\t\n\v\f\r\"\\";
  std::string Plain;
  while (!Name.empty()) {
    unsigned char Byte = Name.front();
    size_t Length = 1;
    if (Name.consume_front("\\")) {
      if (const size_t At = Letters.find(Name.front()); At != StringRef::npos)
        Byte = Meanings[At];
      else if (to_integer(Name.take_front(3), Byte, /*Base=*/8))
        Length = 3;
    }
    Plain += static_cast<char>(Byte);
    Name = Name.drop_front(Length);
  }
  return Plain;
}

Error Change::readPatch(StringRef Patch) {
  std::string File;
  // Once its hunks begin, "+++ " may be a line that the change adds.
  bool InHeader = true;
  for (StringRef Line : split(Patch, '\n')) {
    if (Line.starts_with("diff --git ")) {
      InHeader = true;
    } else if (InHeader && Line.consume_front("+++ ")) {
      File = Line == "/dev/null"
                 ? ""
                 : canonicalPath(Repository + "/" + unquote(Line));
      if (sys::fs::is_directory(File))
        New.push_back(File);
    } else if (Line.starts_with("@@ ")) {
      InHeader = false;
      const auto [First, Count] =
          Line.split(" +").second.split(' ').first.split(',');
      Hunk Lines{0, 1, {}, {}};
      if (!to_integer(First, Lines.First) ||
          (!Count.empty() && !to_integer(Count, Lines.Count)))
        return createStringError("cannot read git's line '" + Line + "'");
      Files[File].push_back(Lines);
    } else if (!InHeader && (Line.starts_with('-') || Line.starts_with('+'))) {
      Hunk &Lines = Files[File].back();
      copy_if(Line.drop_front().split("//").first,
              std::back_inserter(Line[0] == '-' ? Lines.Removed : Lines.Added),
              std::not_fn(isSpace));
    }
  }
  Files.erase("");
  return Error::success();
}

Expected<Change> Change::since(StringRef Revision, StringRef Folder) {
  Change Result;
  std::string Output;
  if (Error E = runGit(Folder, {"rev-parse", "--show-cdup"}).moveInto(Output))
    return E;
  Result.Repository =
      canonicalPath(Folder + "/" + StringRef(Output).trim() + ".");

  // Before the first commit, everything is new.
  if (Revision == "HEAD" &&
      errorToBool(
          runGit(Folder, {"rev-parse", "--verify", "HEAD"}).takeError())) {
    Result.New.push_back(Result.Repository);
    return Result;
  }

  // This variable would win over the flags.
  ::unsetenv("GIT_DIFF_OPTS");
  // The flags override every setting of the user's that changes a patch.
  if (Error E =
          runGit(Result.Repository,
                 {"diff", "--merge-base", "--unified=0",
                  "--inter-hunk-context=0", "--diff-algorithm=myers",
                  "--indent-heuristic", "--no-prefix", "--no-color",
                  "--no-ext-diff", "--no-textconv", "--text", "--find-renames",
                  "--submodule=short", "--ignore-submodules=untracked",
                  "--end-of-options", Revision, "--"})
              .moveInto(Output))
    return E;
  if (Error E = Result.readPatch(Output))
    return E;

  if (Error E = runGit(Result.Repository,
                       {"ls-files", "-z", "--others", "--exclude-standard"})
                    .moveInto(Output))
    return E;
  for (const StringRef Name : split(Output, '\0'))
    if (!Name.empty())
      Result.New.push_back((Result.Repository + "/" + Name).str());
  return Result;
}

bool Change::isNew(StringRef File) const {
  return any_of(New, [&](StringRef Path) { return isWithin(File, Path); });
}

ArrayRef<Change::Hunk> Change::hunksOf(const std::string &File) const {
  const auto Found = Files.find(File);
  return Found == Files.end() ? ArrayRef<Hunk>() : ArrayRef(Found->second);
}

bool Change::touches(const std::string &File) const {
  return Files.contains(File) || isNew(File);
}

bool Change::touchesLines(const Span &Where) const {
  return isNew(Where.File) ||
         any_of(hunksOf(Where.File), [&](const Hunk &Lines) {
           if (Lines.Count == 0)
             return Where.Begin.Line <= Lines.First &&
                    Lines.First < Where.End.Line;
           return Lines.First <= Where.End.Line &&
                  Where.Begin.Line < Lines.First + Lines.Count;
         });
}

/// Whether \p Code is whole statements, which leave those around them alone.
static bool standsAlone(StringRef Code) {
  if (Code.contains('#') || Code.count("/*") != Code.count("*/"))
    return false;
  int Depth = 0;
  for (const char Byte : Code) {
    Depth += (Byte == '{') - (Byte == '}');
    if (Depth < 0)
      return false;
  }
  return Depth == 0 && (Code.empty() || Code.ends_with(';') ||
                        Code.ends_with('}') || Code.ends_with("*/"));
}

/// Code goes when it is deleted or replaced, and when a new comment or
/// condition surrounds it.
static bool takesCodeAway(const Change::Hunk &Lines) {
  return Lines.Removed != Lines.Added &&
         (!Lines.Removed.empty() || !standsAlone(Lines.Added));
}

bool Change::removesBetween(const Finding &Found, const Span &Note) const {
  const Span &Function = Found.FunctionSpan;
  if (Note.File != Function.File || Note.Begin < Function.Begin ||
      Note.Begin > Function.End)
    return false;
  const unsigned Line = Found.Where.Begin.Line;
  const unsigned Top = std::min(Note.Begin.Line, Line);
  // A harm that comes later may have been prevented as late as the end.
  const unsigned Bottom = Note.Begin.Line > Line ? Function.End.Line : Line;
  return any_of(hunksOf(Note.File), [&](const Hunk &Lines) {
    return takesCodeAway(Lines) && Lines.First < Bottom &&
           Top < Lines.First + std::max(Lines.Count, 1U);
  });
}

bool Change::touches(const Finding &Found) const {
  return touchesLines(Found.Where) ||
         any_of(Found.Notes, [&](const Label &Note) {
           return touchesLines(Note.Where) || removesBetween(Found, Note.Where);
         });
}

} // namespace awaitlint::cli
