//===--- Baseline.cpp - The findings that a project accepts ---------------===//

#include "tool/cli/report/Baseline.h"
#include "tool/cli/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace awaitlint::cli {

static constexpr int FormatVersion = 1;

static bool readEntry(const json::Value &Entry, json::Path Path,
                      FindingCounts &Entries) {
  FindingKey Key;
  int Count = 0;
  json::ObjectMapper Fields(Entry, Path);
  if (!Fields || !Fields.map("file", Key.File) ||
      !Fields.map("function", Key.Function) ||
      !Fields.map("check", Key.Check) || !Fields.map("code", Key.Code) ||
      !Fields.map("count", Count))
    return false;
  if (Count < 1) {
    Path.field("count").report("expected a positive number");
    return false;
  }
  Entries[Key] += Count;
  return true;
}

static Expected<FindingCounts> parse(StringRef Text) {
  Expected<json::Value> Json = json::parse(dropByteOrderMark(Text));
  if (!Json)
    return Json.takeError();
  const json::Object *File = Json->getAsObject();
  const auto Version = File ? File->getInteger("version") : std::nullopt;
  if (Version && Version != FormatVersion)
    return createStringError("its format is version " + Twine(*Version) +
                             ", and this awaitlint reads version " +
                             Twine(FormatVersion));
  const json::Array *List = Version ? File->getArray("findings") : nullptr;
  if (!List)
    return createStringError("a baseline needs 'version' and 'findings'");

  FindingCounts Entries;
  json::Path::Root Root("findings");
  const json::Path Path(Root);
  for (const auto &[Index, Entry] : enumerate(*List))
    if (!readEntry(Entry, Path.index(Index), Entries))
      return Root.getError();
  return Entries;
}

Baseline Baseline::of(const Report &Results) {
  Baseline Result;
  for (const Finding &Found : Results.Findings)
    ++Result.Entries[Results.keyOf(Found)];
  return Result;
}

Expected<Baseline> Baseline::read(StringRef Path) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  Baseline Result;
  if (Error E = parse(*Text).moveInto(Result.Entries))
    return createFileError(Path, std::move(E));
  return Result;
}

Error Baseline::write(StringRef Path) const {
  std::string Text;
  raw_string_ostream Stream(Text);
  json::OStream Json(Stream, /*IndentSize=*/2);
  Json.object([&] {
    Json.attribute("version", FormatVersion);
    Json.attributeArray("findings", [&] {
      for (const auto &[Key, Count] : Entries) {
        Json.objectBegin();
        Json.attribute("file", Key.File);
        Json.attribute("function", Key.Function);
        Json.attribute("check", Key.Check);
        Json.attribute("code", Key.Code);
        Json.attribute("count", Count);
        Json.objectEnd();
      }
    });
  });
  return writeFile(Path, Text + '\n');
}

/// A run over part of a project says nothing about the entries of the rest.
static bool wasLookedFor(const FindingKey &Key, const Report &Results) {
  SmallString<256> Path(Key.File);
  sys::path::make_absolute(Results.Root, Path);
  return Results.Gaps.empty() && Results.Checks.contains(Key.Check) &&
         (Results.Files.contains(std::string(Path)) || !sys::fs::exists(Path));
}

void Baseline::apply(Report &Results) const {
  FindingCounts Unused = Entries;
  std::map<FindingKey, Span> LastKnown;
  std::vector<Finding> New;
  for (Finding &Found : Results.Findings) {
    const FindingKey Key = Results.keyOf(Found);
    if (unsigned &Left = Unused[Key]) {
      --Left;
      ++Results.Known;
      LastKnown[Key] = Found.Where;
      continue;
    }
    if (const auto Twin = LastKnown.find(Key); Twin != LastKnown.end())
      Found.Notes.insert(Found.Notes.begin(),
                         {Twin->second,
                          "the baseline covers this identical finding; either "
                          "may be the new one",
                          {},
                          {}});
    New.push_back(std::move(Found));
  }
  Results.Findings = std::move(New);

  for (const auto &[Key, Count] : Unused)
    if (Count > 0 && wasLookedFor(Key, Results))
      Results.Stale[Key] = Count;
}

} // namespace awaitlint::cli
