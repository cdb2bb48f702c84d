//===--- Coverage.cpp - What was not understood ---------------------------===//

#include "tool/cli/output/Coverage.h"
#include "tool/cli/output/Summary.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace awaitlint::cli {

static constexpr size_t MaxNamedCallees = 3;

using Calls = std::vector<const UnknownCall *>;

/// The calls for each name, the most frequent first.
static std::vector<Calls> rank(const Report &Results, Gap::Reason Why) {
  std::map<StringRef, Calls> ByName;
  for (const UnknownCall &Each : Results.Unknown)
    if (Each.Why == Why)
      ByName[Each.Name].push_back(&Each);
  std::multimap<size_t, Calls, std::greater<>> ByCount;
  for (const Calls &Each : make_second_range(ByName))
    ByCount.emplace(Each.size(), Each);
  const auto Ranked = make_second_range(ByCount);
  return {Ranked.begin(), Ranked.end()};
}

void printUnknownCallees(const Report &Results, raw_ostream &OS) {
  const std::vector<Calls> Callees = rank(Results, Gap::GivenWork);
  if (Callees.empty())
    return;
  OS << "awaitlint: not understood: work is given to ";
  interleaveComma(
      ArrayRef(Callees).take_front(MaxNamedCallees), OS,
      [&](const Calls &Each) { OS << "'" << Each.front()->Name << "'"; });
  if (Callees.size() > MaxNamedCallees)
    OS << " and " << Callees.size() - MaxNamedCallees << " more";
  const bool MayRace = any_of(
      Callees, [](const Calls &Each) { return Each.front()->IsAwaitable; });
  OS << ", with no body or model\nawaitlint: that weakens "
     << (MayRace ? "cancel-unsafe-select, timeout-drops-handle, " : "")
     << "dangling-borrow and unbounded-spawn; see 'awaitlint coverage'\n";
}

/// \p Text with nothing in it that could end a comment or a string of YAML.
static std::string escaped(StringRef Text) {
  return yaml::escape(Text, /*EscapePrintable=*/false);
}

static void printGaps(const Report &Results, Gap::Reason Why, StringRef Title,
                      raw_ostream &OS) {
  const std::vector<Calls> Ranked = rank(Results, Why);
  if (!Ranked.empty())
    OS << "# " << Title << ":\n";
  for (const Calls &Each : Ranked)
    OS << formatv("#   {0}: {1}, such as {2}:{3}\n",
                  escaped(Each.front()->Name), counted(Each.size(), "call"),
                  escaped(Results.portablePath(Each.front()->Where.File)),
                  Each.front()->Where.Begin.Line);
}

static void printEntries(const Report &Results, bool AreTypes,
                         raw_ostream &OS) {
  std::map<StringRef, std::map<StringRef, StringRef>> ByName;
  for (const Inferred &Each : Results.Entries)
    if (Each.IsType == AreTypes)
      ByName[Each.Name].emplace(Each.Keys, Each.Evidence);
  // An entry would override what is inferred for each overload or instance.
  for (const auto &[Name, Entries] : ByName)
    for (const auto &[Keys, Evidence] : Entries)
      OS << formatv("  # {0}{1}\n  {2}- {{name: \"{3}\", {4}}\n",
                    Entries.size() == 1 ? "" : "for some of that name, ",
                    Evidence, Entries.size() == 1 ? "" : "# ", escaped(Name),
                    Keys);
}

void printStarterModel(const Report &Results, raw_ostream &OS) {
  if (Results.Unknown.empty())
    OS << "# Every function that is given work has a body or a model.\n";
  printGaps(Results, Gap::GivenWork,
            "Functions that are given work, and have no body or model", OS);
  printGaps(Results, Gap::Virtual, "Virtual calls whose target is not known",
            OS);
  printGaps(Results, Gap::TaskType,
            "Task types whose source doesn't show what a second await does",
            OS);
  OS << "version: 1\n\ntypes:\n";
  printEntries(Results, /*AreTypes=*/true, OS);
  OS << "\nfunctions:\n";
  printEntries(Results, /*AreTypes=*/false, OS);
  for (const Calls &Each : rank(Results, Gap::GivenWork))
    OS << formatv(
        "  # - {{name: \"{0}\", role: {1}}\n", escaped(Each.front()->Name),
        Each.front()->IsAwaitable ? "adapter, race, timeout, join or chain"
                                  : "spawn");
}

} // namespace awaitlint::cli
