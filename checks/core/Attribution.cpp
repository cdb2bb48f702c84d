//===--- Attribution.cpp - Places what a caller can rule out --------------===//

#include "checks/core/Attribution.h"
#include "clang/Basic/Stack.h"
#include "llvm/ADT/MapVector.h"

namespace awaitlint {

namespace {

class Attribution {
public:
  Attribution(Core &Facts,
              llvm::function_ref<Stance(const CallPath &)> StanceOf)
      : Facts(Facts), StanceOf(StanceOf) {}

  /// Whether every run that comes to the top of \p Path leaves the hazard open.
  bool isOpen(const CallPath &Path);
  /// Reports the hazard for the runs that leave it open, as not all of them do.
  void reportAtCallers(const CallPath &Path);

  std::vector<CallPath> Reported;

private:
  /// Of the paths from one node to one leaf, the first stands for all.
  using Key = std::pair<const Node *, const Node *>;
  static Key keyOf(const CallPath &Path) {
    return {&Path.top().node(), &Path.leaf().node()};
  }
  Stance stanceOf(const CallPath &Path);

  Core &Facts;
  llvm::function_ref<Stance(const CallPath &)> StanceOf;
  std::map<Key, Stance> Stances;
  std::map<Key, bool> Open;
  std::set<Key> Visited;
};

} // namespace

Stance Attribution::stanceOf(const CallPath &Path) {
  const auto [Slot, IsNew] = Stances.try_emplace(keyOf(Path));
  if (IsNew)
    Slot->second = StanceOf(Path);
  return Slot->second;
}

bool Attribution::isOpen(const CallPath &Path) {
  const auto [Slot, IsNew] = Open.try_emplace(keyOf(Path), true);
  if (!IsNew)
    return Slot->second;
  const Stance Own = stanceOf(Path);
  Slot->second = Own != Stance::RulesOut && Own != Stance::Misses;
  if (Own == Stance::LeavesOpen)
    clang::runWithSufficientStackSpace(
        [] {},
        [&] {
          const llvm::ArrayRef<Point> Calls = Facts.callersOf(*Path.top().In);
          size_t Missing = 0;
          Slot->second = llvm::all_of(Calls,
                                      [&](Point Call) {
                                        const CallPath Outer(Call, Path);
                                        const bool Misses =
                                            stanceOf(Outer) == Stance::Misses;
                                        Missing += Misses ? 1 : 0;
                                        return Misses || isOpen(Outer);
                                      }) &&
                         (Calls.empty() || Missing != Calls.size());
        });
  return Slot->second;
}

void Attribution::reportAtCallers(const CallPath &Path) {
  if (stanceOf(Path) == Stance::RulesOut || stanceOf(Path) == Stance::Misses ||
      !Visited.insert(keyOf(Path)).second)
    return;
  for (const Point Call : Facts.callersOf(*Path.top().In)) {
    const CallPath Outer(Call, Path);
    if (!isOpen(Outer))
      clang::runWithSufficientStackSpace([] {},
                                         [&] { reportAtCallers(Outer); });
    else
      Reported.push_back(stanceOf(Outer) == Stance::Spawns ? Path : Outer);
  }
}

std::vector<CallPath>
attribute(Core &Facts, llvm::ArrayRef<CallPath> Hazards,
          llvm::function_ref<Stance(const CallPath &)> StanceOf) {
  // A function has the same hazard in each of its flows.
  llvm::MapVector<unsigned, llvm::SmallVector<CallPath, 1>> Alike;
  for (const CallPath &Each : Hazards)
    if (!Facts.isShadowed(*Each.top().In))
      Alike[Each.trail().serial()].push_back(Each);

  Attribution Judge(Facts, StanceOf);
  for (const llvm::ArrayRef<CallPath> Paths : llvm::make_second_range(Alike))
    if (llvm::all_of(Paths,
                     [&](const CallPath &Each) { return Judge.isOpen(Each); }))
      Judge.Reported.push_back(Paths.front());
    else
      for (const CallPath &Each : Paths)
        Judge.reportAtCallers(Each);
  llvm::erase_if(Judge.Reported, [&](const CallPath &Each) {
    return !Facts.isOwn(Each.top().function()) &&
           !Facts.isOwn(Each.trail().asWritten().function());
  });
  return std::move(Judge.Reported);
}

} // namespace awaitlint
