//===--- Summaries.h - Results that callers build on ------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_SUMMARIES_H
#define AWAITLINT_CHECKS_CORE_SUMMARIES_H

#include "clang/Basic/Stack.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <map>
#include <vector>

namespace awaitlint {

/// Computes each result once, on demand. Results that depend on each other, as
/// those of recursive functions do, grow together to a fixed point.
template <typename Key, typename Result> class Summaries {
public:
  /// \p Grow adds to a result, asks here for any that it needs, and returns
  /// whether it added anything.
  const Result &get(const Key &Wanted,
                    llvm::function_ref<bool(Result &)> Grow) {
    Entry &Here = Entries[Wanted];
    if (Here.Now == Stage::Stale)
      clang::runWithSufficientStackSpace([] {}, [&] { solve(Here, Grow); });
    if (Here.Now == Stage::Open) {
      Active.back()->Lowest = std::min(Active.back()->Lowest, Here.Lowest);
      Active.back()->IsInCycle = true;
    }
    return Here.Value;
  }

  void clear() { Entries.clear(); }

private:
  enum class Stage : uint8_t { Stale, Open, Final };

  /// The numbers are those of Tarjan's search for components.
  struct Entry {
    Result Value = {};
    Stage Now = Stage::Stale;
    unsigned Lowest = 0;
    bool IsInCycle = false;
    bool HasGrown = false;
  };

  void solve(Entry &Here, llvm::function_ref<bool(Result &)> Grow) {
    const size_t Position = Open.size();
    for (bool Again = true; Again;) {
      Here.Now = Stage::Open;
      Here.Lowest = Position;
      Open.push_back(&Here);
      Active.push_back(&Here);
      Here.HasGrown = Grow(Here.Value);
      Active.pop_back();
      if (Here.Lowest < Position)
        return;
      const auto Component = llvm::drop_begin(Open, Position);
      Again = Here.IsInCycle && llvm::any_of(Component, [](const Entry *Each) {
                return Each->HasGrown;
              });
      for (Entry *Each : Component)
        Each->Now = Again ? Stage::Stale : Stage::Final;
      Open.resize(Position);
    }
  }

  std::map<Key, Entry> Entries;
  std::vector<Entry *> Open;
  std::vector<Entry *> Active;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_SUMMARIES_H
