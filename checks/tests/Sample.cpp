//===--- Sample.cpp - A small program under test --------------------------===//

#include "checks/tests/Sample.h"
#include "checks/project/Analysis.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/Regex.h"

namespace awaitlint {

struct Sample::State {
  std::unique_ptr<clang::ASTUnit> Unit;
  Solution *Solved = nullptr;
  std::vector<Point> Points;
};

static const Rule &ruleOf(std::string_view Check) {
  return *llvm::find_if(
      Rules, [&](const Rule &Each) { return Each.Name.ends_with(Check); });
}

Sample::Sample(const std::string &Code) : Parsed(std::make_unique<State>()) {
  Parsed->Unit = clang::tooling::buildASTFromCodeWithArgs(
      "#include <lib.h>\n#include <mutex>\nusing namespace lib;\n"
      "void point() noexcept;\nbool flag() noexcept;\n" +
          Code,
      {"-std=c++20", "-w", "-I" AWAITLINT_SOURCE_DIR "/testdata/Inputs",
       "-I" AWAITLINT_SOURCE_DIR "/checks/model/include"},
      "sample.cpp", AWAITLINT_CLANG_PATH);
  if (!Parsed->Unit || Parsed->Unit->getDiagnostics().hasErrorOccurred())
    llvm::reportFatalUsageError("the sample does not compile");
  Parsed->Solved = Analysis::of(Parsed->Unit->getASTContext(), {}).solution();
  for (const Flow *Each : Parsed->Solved->core().ownFlows())
    for (const Point At : Each->points())
      if (At.is<action::External>() && At.site() && At.site()->Name == "point")
        Parsed->Points.push_back(At);
  std::ranges::sort(Parsed->Points, {},
                    [](Point At) { return At.event().Loc; });
}

Sample::~Sample() = default;

std::vector<std::string> Sample::marksAt(std::string_view Check,
                                         unsigned Number) {
  const llvm::Regex Numbered("%([a-z]*)[0-9]+");
  std::set<std::string> Marks;
  Core &Facts = Parsed->Solved->core();
  Facts.Observer = [&](Point At, llvm::StringRef Mark) {
    std::string Text = Mark.str();
    while (Numbered.match(Text))
      Text = Numbered.sub("\\1", Text);
    if (At == Parsed->Points.at(Number))
      Marks.insert(Text);
  };
  Parsed->Solved->findingsOf(ruleOf(Check));
  Facts.Observer = {};
  return {Marks.begin(), Marks.end()};
}

std::vector<std::string> Sample::findings(std::string_view Check) {
  std::vector<std::string> Messages;
  for (const Finding &Each : Parsed->Solved->findingsOf(ruleOf(Check)))
    Messages.push_back(Each.Headline.Text);
  return Messages;
}

bool Sample::isLiveAt(std::string_view Name, unsigned Number) {
  const Point At = Parsed->Points.at(Number);
  for (const Event &Each : At.function().Events)
    for (const Place Named : At.function().placesIn(Each))
      if (Named && Named.root().name() == llvm::StringRef(Name))
        return At.In->isLive(Named, At.Id);
  llvm::reportFatalUsageError("the sample has no such local");
}

bool Sample::isConditional(unsigned Number) {
  const Point At = Parsed->Points.at(Number);
  const auto Points = At.In->points();
  const Point First = *llvm::find_if(
      Points, [](Point Each) { return Each.is<action::Branch>(); });
  return Parsed->Solved->core().controlOf(*At.In).decidedBy(First.Id)[At.Id];
}

size_t Sample::countFlows(std::string_view Name) {
  return llvm::count_if(Parsed->Solved->core().flows(), [&](const Flow *Each) {
    return Each->Graph.Name == Name;
  });
}

} // namespace awaitlint
