//===--- Summary.cpp - What a run says on the standard error --------------===//

#include "tool/cli/output/Summary.h"
#include "tool/cli/Files.h"
#include "tool/cli/output/Coverage.h"
#include "tool/cli/project/FileKinds.h"
#include "tool/cli/report/Fixes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace awaitlint::cli {

static constexpr size_t MaxNamedFiles = 3;

std::string counted(size_t Count, StringRef Noun) {
  return formatv("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

/// The option that excludes just \p File, for a shell.
static std::string optionToExclude(const Report &Results, StringRef File) {
  const StringRef Path = relativePath(File, Results.Root);
  if (all_of(Path, [](char Byte) {
        return isAlnum(Byte) || StringRef("+-./_").contains(Byte);
      }))
    return "--exclude=" + Path.str();
  std::string Glob;
  for (const char Byte : Path) {
    if (StringRef("*?[{\\").contains(Byte))
      Glob += '\\';
    Glob += Byte == '\'' ? "'\\''" : StringRef(&Byte, 1);
  }
  return "--exclude='" + Glob + "'";
}

static void printWayPastGaps(const Report &Results, raw_ostream &OS) {
  std::vector<std::string> Options;
  for (const std::string &File : make_first_range(Results.Gaps))
    if (sys::fs::is_regular_file(File))
      Options.push_back(optionToExclude(Results, File));
  // With no source left, the cause is more likely a flag or a model.
  if (Options.empty() || Results.Sources.empty())
    return;
  OS << "awaitlint: to go on without " << (Options.size() == 1 ? "it" : "them")
     << ", add " << join(ArrayRef(Options).take_front(MaxNamedFiles), " ")
     << (Options.size() > MaxNamedFiles ? " and so on\n" : "\n");
}

void printProblems(const Report &Results, raw_ostream &OS) {
  for (const auto &[File, Message] : Results.Gaps)
    OS << "awaitlint: error: " << Message << '\n';
  printWayPastGaps(Results, OS);
  if (Results.Fixing)
    for (const std::string &Sentence : Results.Fixing->Undone)
      OS << "awaitlint: " << Sentence << '\n';
  for (const auto &[File, Reason] : Results.LeftOut)
    if (Reason == Omission::ChangedUnbuilt)
      OS << "awaitlint: '" << File
         << "' changed, but is not in the compilation database\n";
  for (const auto &[Key, Count] : Results.Stale)
    OS << formatv("awaitlint: the baseline has {0} that no longer {1}: "
                  "{2}: {3}: {4} [{5}]\n",
                  counted(Count, "finding"), Count == 1 ? "fires" : "fire",
                  Key.File, Key.Function, Key.Code, Key.Check);
}

/// How many of the spawns or of the operands are unknown, and of how many.
static std::string countUnknown(const Report &Results, bool IsSpawned) {
  std::map<Span, bool> IsUnknown;
  for (const WorkSite &Each : Results.Work)
    if (Each.IsSpawned == IsSpawned)
      IsUnknown[Each.Where] |= Each.IsUnknown;
  return formatv("{0} of {1}", count(make_second_range(IsUnknown), true),
                 counted(IsUnknown.size(), IsSpawned ? "spawn" : "operand"));
}

void printStatistics(const Report &Results, raw_ostream &OS) {
  OS << formatv("awaitlint: no body or model is known for {0} and {1}\n",
                countUnknown(Results, /*IsSpawned=*/false),
                countUnknown(Results, /*IsSpawned=*/true));
  std::set<std::string> Callees;
  for (const WorkSite &Each : Results.Work)
    if (!Each.Callee.empty())
      Callees.insert(Each.Callee);
  if (!Callees.empty())
    OS << "awaitlint: unknown callees: " << join(Callees, ", ") << '\n';
  OS << "awaitlint: " << counted(Results.Spent.Solved, "file") << " solved\n";
  printEffort(Results.Spent, OS);
}

void printEffort(const Effort &Spent, raw_ostream &OS) {
  OS << formatv("awaitlint: {0} from the cache, {1} parsed: {2} with "
                "precompiled includes, {3} again in full\n",
                Spent.Cached, Spent.Parsed, Spent.Precompiled,
                Spent.Reparsed.size());
  for (const auto &[File, Reason] : Spent.Reparsed)
    OS << "awaitlint: '" << File << "' was parsed in full after: " << Reason
       << '\n';
}

OmissionWords wordsFor(Omission Reason) {
  switch (Reason) {
  case Omission::Unbuilt:
  case Omission::ChangedUnbuilt:
    return {"not-in-database", "source", "that the compilation database lacks"};
  case Omission::DeviceCode:
    return {"cuda-or-hip", "source", "compiled as CUDA or HIP"};
  case Omission::Unincluded:
    return {"not-included", "header",
            "with coroutines that no source includes"};
  case Omission::CHeader:
    return {"c-header", "header", "that is not C++"};
  case Omission::SystemHeader:
    return {"system-header", "system header", "with coroutines"};
  case Omission::LibraryHeader:
    return {"library-header", "header", "with a modelled library's coroutines"};
  case Omission::VendoredHeader:
    return {"dependency-header", "header", "with a dependency's coroutines"};
  }
  llvm_unreachable("unknown omission");
}

/// A line for each reason, which names a few files, those with coroutines
/// first.
static void printOmissions(const Report &Results, raw_ostream &OS) {
  std::map<Omission, std::vector<StringRef>> ByReason;
  for (const auto &[File, Reason] : Results.LeftOut)
    if (Reason != Omission::ChangedUnbuilt)
      ByReason[Reason].push_back(File);
  for (auto &[Reason, Files] : ByReason) {
    size_t Named = 0;
    for (StringRef &File : Files)
      if (Named < MaxNamedFiles && fileHasCoroutine(File))
        std::swap(Files[Named++], File);
    const OmissionWords Words = wordsFor(Reason);
    OS << "awaitlint: not linted: " << counted(Files.size(), Words.Noun) << ' '
       << Words.Clause << ": ";
    interleaveComma(ArrayRef(Files).take_front(MaxNamedFiles), OS,
                    [&](StringRef File) { OS << Results.portablePath(File); });
    if (Files.size() > MaxNamedFiles)
      OS << " and " << Files.size() - MaxNamedFiles << " more";
    const bool CanBeNamed =
        Reason != Omission::DeviceCode && Reason != Omission::CHeader;
    OS << (CanBeNamed ? " (name one to lint it)\n" : "\n");
  }
}

static void printFixes(const Report &Results, raw_ostream &OS) {
  size_t Safe = 0, Unsafe = 0;
  for (const Finding &Found : Results.Findings)
    if (const std::optional<OfferedFix> Fix = fixOf(Found))
      ++(Fix->IsSafe ? Safe : Unsafe);
  if (Safe + Unsafe != 0)
    OS << formatv("awaitlint: {0} safe {1} (--fix), {2} unsafe (--fix "
                  "--unsafe-fixes)\n",
                  Safe, Safe == 1 ? "fix" : "fixes", Unsafe);
  else if (Results.Fixing && !Results.Findings.empty())
    OS << "awaitlint: no finding that is left has a fix\n";
}

void printSummary(const Report &Results, raw_ostream &OS) {
  printOmissions(Results, OS);
  printUnknownCallees(Results, OS);
  if (!Results.Uninstantiated.empty()) {
    const Span &First = *Results.Uninstantiated.begin();
    OS << formatv("awaitlint: linted only in part: {0} in templates that no "
                  "source instantiates, such as {1}:{2}\n",
                  counted(Results.Uninstantiated.size(), "coroutine"),
                  Results.portablePath(First.File), First.Begin.Line);
  }
  printFixes(Results, OS);
  const auto Causes = Results.byCause();
  OS << "awaitlint: " << counted(Results.Sources.size(), "file") << " linted, "
     << counted(Causes.size(), "finding");
  if (Causes.size() != Results.Findings.size())
    OS << " in " << Results.Findings.size() << " places";
  if (const size_t Remarks = count_if(
          Causes, [](const auto &Places) { return Places.front()->IsRemark; }))
    OS << " (" << counted(Remarks, "remark") << ')';
  auto Mention = [&](size_t Count, StringRef What) {
    if (Count != 0)
      OS << ", " << Count << ' ' << What;
  };
  Mention(Results.Fixing ? Results.Fixing->Applied : 0, "fixed");
  Mention(Results.Known, "in the baseline");
  Mention(Results.Untouched, "outside the change");
  Mention(Results.Filtered, "hidden by the header filter");
  Mention(Results.Excluded, "in excluded headers");
  if (Results.ExcludedSources != 0)
    OS << ", " << counted(Results.ExcludedSources, "file") << " excluded";
  if (!Results.Gaps.empty())
    OS << ", " << counted(Results.Gaps.size(), "file") << " not analysed";
  OS << '\n';
}

} // namespace awaitlint::cli
