//===--- Sharing.cpp - Which headers to precompile for whom ---------------===//

#include "tool/cli/shortcuts/Sharing.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace awaitlint::cli {

/// A project's dependencies take about as long to parse as this much of its own
/// headers.
static constexpr int64_t DependencyBytes = 8 * DependencyWeight;
/// How many headers are tried as the mark of a group.
static constexpr size_t MaxCandidates = 64;
/// A run builds few preambles, and sources with other flags need some too.
static constexpr unsigned MaxSplits = 7;

namespace {

class Divider {
public:
  explicit Divider(ArrayRef<HeaderList> Sources) : Sources(Sources) {
    for (const auto &[Number, Headers] : enumerate(Sources))
      for (const Header *Each : Headers)
        Includers.try_emplace(Each, Sources.size()).first->second.set(Number);
  }

  void divide(BitVector Group) {
    while (Splits != MaxSplits) {
      const std::optional<BitVector> Part = findBestPart(Group);
      if (!Part)
        break;
      ++Splits;
      divide(*Part);
      Group.reset(*Part);
    }
    if (Group.count() >= MinSharers)
      Groups.push_back(describe(Group));
  }

  std::vector<Sharers> Groups;

private:
  BitVector includersIn(const BitVector &Group, const Header *Each) const {
    BitVector Found = Includers.find(Each)->second;
    return Found &= Group;
  }

  int64_t commonBytes(const BitVector &Group) const {
    int64_t Sum = 0;
    for (const Header *Each : Sources[Group.find_first()])
      if (!Each->IsDependency && Group.subsetOf(Includers.find(Each)->second))
        Sum += static_cast<int64_t>(Each->Weight);
    return Sum;
  }

  /// The includers of one header, if they have so much more in common than all
  /// of \p Group that another preamble pays.
  std::optional<BitVector> findBestPart(const BitVector &Group) const {
    if (Group.none())
      return std::nullopt;
    std::multimap<size_t, const Header *, std::greater<>> Candidates;
    for (const Header *Each : make_first_range(Includers))
      if (const size_t Count = includersIn(Group, Each).count();
          !Each->IsDependency && Count >= MinSharers && Count < Group.count())
        Candidates.emplace(Count * Each->Weight, Each);
    while (Candidates.size() > MaxCandidates)
      Candidates.erase(std::prev(Candidates.end()));

    const int64_t Shared = commonBytes(Group);
    std::optional<BitVector> Best;
    int64_t BestGain = 0;
    for (const Header *Mark : make_second_range(Candidates)) {
      BitVector Part = includersIn(Group, Mark);
      const int64_t Bytes = commonBytes(Part);
      const int64_t Gain =
          (Part.count() * (Bytes - Shared)) - (2 * (Bytes + DependencyBytes));
      if (Gain > BestGain) {
        BestGain = Gain;
        Best = std::move(Part);
      }
    }
    return Best;
  }

  Sharers describe(const BitVector &Group) const {
    Sharers Result;
    HeaderList Headers;
    for (const unsigned Number : Group.set_bits()) {
      Result.Sources.push_back(Number);
      Headers.insert_range(Sources[Number]);
    }
    // The more dependencies there are, the likelier it is that two clash.
    const size_t Enough = std::max(MinSharers, Result.Sources.size() / 20);
    for (const Header *Each : Headers)
      if (includersIn(Group, Each).count() >=
          (Each->IsDependency ? Enough : Result.Sources.size()))
        Result.Headers.push_back(Each);
    return Result;
  }

  ArrayRef<HeaderList> Sources;
  MapVector<const Header *, BitVector> Includers;
  unsigned Splits = 0;
};

} // namespace

std::vector<Sharers> findSharers(ArrayRef<HeaderList> Sources) {
  Divider All(Sources);
  All.divide(BitVector(Sources.size(), true));
  return std::move(All.Groups);
}

} // namespace awaitlint::cli
