//===--- Finding.cpp - A hazard in words ----------------------------------===//

#include "checks/rules/Finding.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlint {

/// How much of a long chain of calls the notes show.
static constexpr size_t CallsAtEachEnd = 2;

Finding::Finding(Trail At, std::string Text)
    : Headline{At.loc(), std::move(Text)}, In(&At.function()) {}

static std::string describeCall(Trail Step) {
  if (!Step.call())
    return Step.next().function().IsLambda
               ? "through the lambda that runs here"
               : "through the destructor that runs here";
  const std::string Callee = calleeOf(Step, "");
  return Callee.empty() ? "through this call"
                        : "through this call of " + Callee;
}

void Finding::note(Trail Path, const llvm::Twine &Text) {
  llvm::SmallVector<Trail> Calls;
  for (Path = Path.asWritten(); Path.next(); Path = Path.next().asWritten())
    // How a dependency gets there is of no use to the reader.
    if (!Path.function().IsInDependency)
      Calls.push_back(Path);
  for (size_t Next = 0; Next != Calls.size(); ++Next) {
    const Trail Step = Calls[Next];
    if (Next == CallsAtEachEnd && Calls.size() > 2 * CallsAtEachEnd + 1) {
      const size_t LeftOut = Calls.size() - 2 * CallsAtEachEnd;
      note(Step.loc(),
           "through " + llvm::Twine(LeftOut) + " more calls, from this one");
      Next += LeftOut - 1;
      continue;
    }
    const auto IsHere = [&](const Message &Each) {
      return Each.Loc == Step.loc();
    };
    if (!IsHere(Headline) && llvm::none_of(Notes, IsHere))
      note(Step.loc(), describeCall(Step));
  }
  note(Path.loc(), Text);
}

bool Finding::noteLoop(Trail First, Trail Second) {
  if (!First || !Second || &First.function() != &Second.function())
    return false;
  if (First.index() == Second.index() && First.next() && Second.next() &&
      noteLoop(First.next(), Second.next()))
    return true;
  if (First.index() < Second.index() ||
      (First.index() == Second.index() && First.next() && Second.next() &&
       First.next().index() < Second.next().index()))
    return false;
  const Loop *Around =
      First.function().loopAround(First.index(), Second.index());
  if (Around)
    note(Around->Loc, "this loop comes round again");
  return Around;
}

void Finding::advise(llvm::StringRef Specific, llvm::StringRef General) {
  if (!In->Instance.empty())
    note(Headline.Loc, "in '" + In->Instance + "'");
  note(Headline.Loc, Specific.empty() ? General : Specific);
}

std::string quoted(llvm::StringRef Name, llvm::StringRef Otherwise) {
  return Name.empty() ? Otherwise.str() : ("'" + Name + "'").str();
}

unsigned depthOf(Trail Path) {
  unsigned Depth = 0;
  while ((Path = Path.next()))
    Depth +=
        Path.function().IsRoutine || Path.function().IsInDependency ? 0 : 1;
  return Depth;
}

std::string calleeOf(Trail Path, llvm::StringRef Otherwise) {
  const CallSite *Site = Path.call();
  if (!Site)
    return Otherwise.str();
  // A lambda or a function object goes by the name of its variable.
  if (Site->Name.empty() || Site->Name == "operator()")
    return quoted(Path.function().spell(Site->Arguments.front().At), Otherwise);
  return quoted(Site->Name.starts_with("operator") ? "" : Site->Name,
                Otherwise);
}

} // namespace awaitlint
