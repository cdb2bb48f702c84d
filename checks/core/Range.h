//===--- Range.h - The values that a scalar may have ------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_RANGE_H
#define AWAITLINT_CHECKS_CORE_RANGE_H

#include "checks/graph/Event.h"
#include <limits>

namespace awaitlint {

/// An interval, perhaps with one value inside it left out.
class Range {
public:
  Range() = default;
  static Range exactly(int64_t Value) { return {Value, Value, std::nullopt}; }
  static Range nonZero() { return {Min, Max, 0}; }

  auto operator<=>(const Range &) const = default;

  bool isAny() const { return *this == Range(); }
  std::optional<int64_t> exact() const {
    return Low == High ? std::optional(Low) : std::nullopt;
  }
  bool contains(int64_t Value) const {
    return Low <= Value && Value <= High && Except != Value;
  }
  bool includes(const Range &Other) const;
  /// A range with the values that both have, if there are any.
  std::optional<Range> meet(const Range &Other) const;
  /// A range with the values that either has.
  Range join(const Range &Other) const;

  /// The values that stand in \p Holds to \p Value, if there are any.
  std::optional<Range> where(Relation Holds, int64_t Value) const;
  /// The union, if a range can hold it exactly.
  std::optional<Range> unitedWith(const Range &Other) const;
  /// The values after steps in the direction of \p By, which is 0 if unknown.
  Range stepped(int64_t By) const;

  friend llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Range &Of);

private:
  static constexpr int64_t Min = std::numeric_limits<int64_t>::min();
  static constexpr int64_t Max = std::numeric_limits<int64_t>::max();

  Range(int64_t Low, int64_t High, std::optional<int64_t> Except)
      : Low(Low), High(High), Except(Except) {}

  int64_t Low = Min;
  int64_t High = Max;
  /// Lies strictly between the bounds.
  std::optional<int64_t> Except;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_RANGE_H
