//===--- Baseline.cpp - The findings that a project accepts ---------------===//

#include "tool/cli/report/Baseline.h"
#include "tool/cli/Files.h"
#include "tool/cli/report/Git.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace awaitlint::cli {

static constexpr int FormatVersion = 1;

static bool readEntry(const json::Value &Entry, json::Path Path,
                      FindingKey &Key, BaselineDetails &Details, int &Count) {
  json::ObjectMapper Fields(Entry, Path);
  if (!Fields || !Fields.map("file", Key.File) ||
      !Fields.map("function", Key.Function) ||
      !Fields.map("signature", Details.Signature) ||
      !Fields.map("check", Key.Check) || !Fields.map("code", Key.Code) ||
      !Fields.map("causes", Details.Causes) || !Fields.map("count", Count))
    return false;
  if (Count >= 1 && Details.Causes.value_or(1) >= 1)
    return true;
  Path.field(Count < 1 ? "count" : "causes")
      .report("expected a positive number");
  return false;
}

Expected<Baseline> Baseline::parse(StringRef Text) {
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

  Baseline Result;
  json::Path::Root Root("findings");
  const json::Path Path(Root);
  for (const auto &[Index, Entry] : enumerate(*List)) {
    FindingKey Key;
    BaselineDetails Details;
    int Count = 0;
    if (!readEntry(Entry, Path.index(Index), Key, Details, Count))
      return Root.getError();
    Result.Entries[Key][Details] += Count;
  }
  return Result;
}

Baseline Baseline::of(const Report &Results) {
  Baseline Result;
  for (const Finding &Found : Results.Findings)
    ++Result.Entries[Results.keyOf(Found)][{Found.Signature, Found.Causes}];
  return Result;
}

Expected<Baseline> Baseline::read(StringRef Path) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  Expected<Baseline> Result = parse(*Text);
  if (!Result)
    return createFileError(Path, Result.takeError());
  return Result;
}

Error Baseline::write(StringRef Path) const {
  std::string Text;
  raw_string_ostream Stream(Text);
  json::OStream Json(Stream, /*IndentSize=*/2);
  Json.object([&] {
    Json.attribute("version", FormatVersion);
    Json.attributeArray("findings", [&] {
      for (const auto &[Key, Variants] : Entries)
        for (const auto &[Details, Count] : Variants) {
          Json.objectBegin();
          Json.attribute("file", Key.File);
          Json.attribute("function", Key.Function);
          Json.attribute("signature", Details.Signature);
          Json.attribute("check", Key.Check);
          Json.attribute("code", Key.Code);
          Json.attribute("causes", Details.Causes);
          Json.attribute("count", Count);
          Json.objectEnd();
        }
    });
  });
  return writeFile(Path, Text + '\n');
}

void Baseline::followRenames(StringRef Root) {
  std::map<std::string, std::string> Paths;
  for (const auto &[Old, Variants] : std::exchange(Entries, {})) {
    const auto [Path, IsNew] = Paths.try_emplace(Old.File, Old.File);
    if (IsNew && sys::path::is_relative(Old.File))
      Path->second = findRenamed(Root, Old.File).value_or(Old.File);
    FindingKey Key = Old;
    Key.File = Path->second;
    for (const auto &[Details, Count] : Variants)
      Entries[Key][Details] += Count;
  }
}

/// A run over part of a project says nothing about the entries of the rest.
static bool wasLookedFor(const FindingKey &Key, const Report &Results) {
  SmallString<256> Path(Key.File);
  sys::path::make_absolute(Results.Root, Path);
  return Results.Gaps.empty() && Results.Checks.contains(Key.Check) &&
         (Results.Files.contains(std::string(Path)) || !sys::fs::exists(Path));
}

namespace {

/// How an entry stands to a finding of its key, the best first.
enum class Fit { Exact, Covers, FewerCauses, OtherFunction };

} // namespace

static Fit compare(const BaselineDetails &Entry, const Finding &Found) {
  const bool IsSame = Entry.Signature == Found.Signature;
  // The only function of its name may change its parameters.
  if (Entry.Signature && !IsSame && Found.IsOverloaded)
    return Fit::OtherFunction;
  if (Entry.Causes && std::cmp_less(*Entry.Causes, Found.Causes))
    return Fit::FewerCauses;
  return IsSame && Entry.Causes == Found.Causes ? Fit::Exact : Fit::Covers;
}

static void prependNote(Finding &Found, const Span &Where, StringRef Message) {
  Found.Notes.insert(Found.Notes.begin(), {Where, Message.str(), {}, {}});
}

void Baseline::apply(Report &Results) const {
  auto Unused = Entries;
  // Each entry goes to the finding that it fits best.
  std::vector<Fit> Fits(Results.Findings.size(), Fit::OtherFunction);
  for (const Fit Wanted : {Fit::Exact, Fit::Covers, Fit::FewerCauses})
    for (auto &&[Found, Best] : zip_equal(Results.Findings, Fits))
      for (auto &[Details, Left] : Unused[Results.keyOf(Found)])
        if (Best > Wanted && Left > 0 && compare(Details, Found) == Wanted) {
          Best = Wanted;
          --Left;
        }

  std::map<std::pair<FindingKey, std::string>, Span> LastKnown;
  std::vector<Finding> New;
  for (auto &&[Found, Best] : zip_equal(Results.Findings, Fits)) {
    const std::pair Key(Results.keyOf(Found), Found.Signature);
    if (Best <= Fit::Covers) {
      ++Results.Known;
      LastKnown[Key] = Found.Where;
      continue;
    }
    if (Best == Fit::FewerCauses)
      prependNote(Found, Found.Where,
                  "the baseline has this finding, but with fewer causes");
    else if (const auto Twin = LastKnown.find(Key); Twin != LastKnown.end())
      prependNote(Found, Twin->second,
                  "the baseline covers this identical finding; either may be "
                  "the new one");
    New.push_back(std::move(Found));
  }
  Results.Findings = std::move(New);

  for (const auto &[Key, Variants] : Unused)
    for (const unsigned Count : make_second_range(Variants))
      if (Count > 0 && wasLookedFor(Key, Results))
        Results.Stale[Key] += Count;
}

} // namespace awaitlint::cli
