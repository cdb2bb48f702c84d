//===--- Solver.cpp - Follows one check's marks through calls -------------===//

#include "checks/core/Solver.h"
#include "checks/core/Walk.h"
#include "clang/Basic/Stack.h"

namespace awaitlint {

/// Past this many sets of scalars for a callee, a caller passes it none.
static constexpr unsigned MaxContexts = 32;

const Outcome &Solver::summaryOf(const Flow &Callee, MarkId Mark,
                                 std::optional<Scalars> Known) {
  if (Known) {
    std::set<Scalars> &Seen = Contexts[{&Callee, Mark}];
    if (Seen.size() < MaxContexts)
      Seen.insert(*Known);
    else if (!Seen.contains(*Known))
      Known.emplace();
  }
  return Calls.get({&Callee, Mark, Known}, [&](Outcome &Result) {
    Walk Inside(*this, Callee, Known.has_value());
    Inside.enter({Mark, Known.value_or(Scalars())});
    return Result.add(Inside.run());
  });
}

std::vector<Candidate> Solver::findCandidates(const Flow &In) {
  std::vector<Candidate> Found;
  const auto Follow = [&](const Birth &From,
                          llvm::function_ref<void(Walk &)> Seed) {
    Walk Onward(*this, In, /*UsesScalars=*/false, &From.Path);
    const auto Observe = [&](Point At, const Token &Arriving) {
      std::string Text;
      llvm::raw_string_ostream OS(Text);
      Marks.print(Arriving.Mark, OS);
      Facts.Observer(At, Text);
    };
    if (Facts.Observer)
      Onward.Observer = Observe;
    Seed(Onward);
    Outcome Result = Onward.run();
    if (!Result.Exits.empty() || !Result.Reports.empty())
      Found.push_back({From, std::move(Result)});
  };
  for (const Point At : In.points()) {
    if (At.node().IsInPreview)
      continue;
    if (Marks.Is.Births[At.action().index()]) {
      Transition Born;
      Marks.beginAt(At, Born);
      for (const MarkId Mark : Born.Next)
        Follow({CallPath(At), Mark},
               [&](Walk &Onward) { Onward.begin(At, Mark, {}); });
      if (!Born.Reported.empty())
        Follow({CallPath(At), {}},
               [&](Walk &Onward) { Onward.begin(At, {}, {}); });
    }
    const auto *Call = At.as<action::Invoke>();
    if (!Call || !Facts.hasBelow(*Call->Callee, Marks.Is.Births))
      continue;
    // Of the paths to one action, the first stands for all.
    std::set<std::tuple<const Node *, MarkId, MarkId, bool>> Seen;
    for (const Candidate &Inner : candidatesOf(*Call->Callee)) {
      bool IsNew = false;
      for (const Outcome::Exit &Each : Inner.Result.Exits)
        IsNew |= Seen.emplace(&Inner.From.Path.leaf().node(), *Inner.From.Mark,
                              Each.Mark, Each.Throws)
                     .second;
      if (IsNew)
        Follow({CallPath(At, Inner.From.Path), Inner.From.Mark},
               [&](Walk &Onward) { Onward.resume(At, Inner.Result, {}); });
    }
  }
  return Found;
}

const std::vector<Candidate> &Solver::candidatesOf(const Flow &In) {
  return Candidates.get(&In, [&](std::vector<Candidate> &Known) {
    if (!Facts.hasBelow(In, Marks.Is.Births))
      return false;
    // In a recursive function, a later round may add to what an earlier one
    // found.
    using Key = std::tuple<NodeId, const Node *, std::optional<MarkId>>;
    const auto KeyOf = [](const Birth &From) {
      return Key(From.Path.top().Id, &From.Path.leaf().node(), From.Mark);
    };
    std::map<Key, size_t> Earlier;
    for (const auto &[Number, Each] : llvm::enumerate(Known))
      Earlier.try_emplace(KeyOf(Each.From), Number);
    bool HasGrown = false;
    for (Candidate &Each : findCandidates(In))
      if (const auto Same = Earlier.find(KeyOf(Each.From));
          Same != Earlier.end()) {
        HasGrown |= Known[Same->second].Result.add(Each.Result);
      } else {
        Known.push_back(std::move(Each));
        HasGrown = true;
      }
    return HasGrown;
  });
}

const Solver::Arrivals &Solver::arrivalsOf(const Flow &In, Scalars Entry) {
  const auto [Slot, IsNew] = Prefixes.try_emplace({&In, Entry});
  Arrivals &Found = Slot->second;
  if (!IsNew)
    return Found;
  Walk Before(*this, In, /*UsesScalars=*/true);
  const auto Record = [&](Point At, const Token &Arriving) {
    if (At.is<action::Invoke>() || Marks.Is.Births[At.action().index()])
      Found[At.Id].add(Arriving.Known);
  };
  Before.Observer = Record;
  Before.EntersTasks = true;
  Before.enter({Tracker::Unborn, std::move(Entry)});
  Before.run();
  return Found;
}

Outcome Solver::replay(const Birth &From, const Scalars &Entry, Barrier Stops) {
  const Point At = From.Path.top();
  Walk Onward(*this, *At.In, /*UsesScalars=*/true, &From.Path);
  Onward.Stops = Stops;
  const Alternatives Arriving = arrivalsOf(*At.In, Entry).lookup(At.Id);
  for (Scalars Known : Arriving.all()) {
    const Birth Inner{From.Path.inner(), From.Mark};
    if (!Inner.Path) {
      Onward.begin(At, From.Mark, std::move(Known));
      continue;
    }
    const Scalars Passed = passScalars(Facts, At, Known, Flags::MayChange);
    const auto [Slot, IsNew] =
        Replays.try_emplace({Inner.Path.identity(), *From.Mark, Passed});
    if (IsNew)
      clang::runWithSufficientStackSpace(
          [] {}, [&] { Slot->second = replay(Inner, Passed, {}); });
    Onward.resume(At, Slot->second, Known);
  }
  return Onward.run();
}

bool Solver::canReach(const CallPath &Path, const Scalars &Entry) {
  const Point At = Path.top();
  const Alternatives Arriving = arrivalsOf(*At.In, Entry).lookup(At.Id);
  const CallPath Inner = Path.inner();
  return llvm::any_of(Arriving.all(), [&](Scalars Known) {
    if (!Inner)
      return true;
    const Scalars Passed = passScalars(Facts, At, Known, Flags::MayChange);
    const auto [Slot, IsNew] =
        Reachable.try_emplace({Inner.identity(), Passed}, Inner, false);
    if (IsNew)
      clang::runWithSufficientStackSpace(
          [] {}, [&] { Slot->second.second = canReach(Inner, Passed); });
    return Slot->second.second;
  });
}

} // namespace awaitlint
