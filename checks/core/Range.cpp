//===--- Range.cpp - The values that a scalar may have --------------------===//

#include "checks/core/Range.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlint {

bool Range::includes(const Range &Other) const {
  return Low <= Other.Low && Other.High <= High &&
         !(Except && Other.contains(*Except));
}

std::optional<Range> Range::meet(const Range &Other) const {
  std::optional<Range> Both = where(Relation::GE, Other.Low);
  if (Both)
    Both = Both->where(Relation::LE, Other.High);
  return Both && Other.Except ? Both->where(Relation::NE, *Other.Except) : Both;
}

Range Range::join(const Range &Other) const {
  Range Hull(std::min(Low, Other.Low), std::max(High, Other.High),
             std::nullopt);
  if (Hull.contains(0) && !contains(0) && !Other.contains(0))
    Hull.Except = 0;
  return unitedWith(Other).value_or(Hull);
}

std::optional<Range> Range::where(Relation Holds, int64_t Value) const {
  using enum Relation;
  if (Holds == EQ)
    return contains(Value) ? std::optional(exactly(Value)) : std::nullopt;
  Range Result = *this;
  if (Holds == LT || Holds == LE)
    Result.High = std::min(High, Value);
  if (Holds == GT || Holds == GE)
    Result.Low = std::max(Low, Value);
  if (Result.Low > Result.High)
    return std::nullopt;

  Result.Except.reset();
  const bool IsStrict = Holds != LE && Holds != GE;
  // Twice, since leaving out a bound can make a bound of the other value.
  for (const std::optional<int64_t> Out :
       {Except, IsStrict ? std::optional(Value) : std::nullopt, Except}) {
    if (Out && Result.exact() == Out)
      return std::nullopt;
    if (Out == Result.Low)
      ++Result.Low;
    else if (Out == Result.High)
      --Result.High;
  }
  for (const std::optional<int64_t> Out :
       {Except, IsStrict ? std::optional(Value) : std::nullopt})
    if (Out && Result.Low < *Out && *Out < Result.High && Result.Except != 0)
      Result.Except = Out;
  return Result;
}

std::optional<Range> Range::unitedWith(const Range &Other) const {
  if (Other.Low < Low)
    return Other.unitedWith(*this);
  if (High < Other.Low && High + 1 != Other.Low)
    return std::nullopt;
  Range Result(Low, std::max(High, Other.High), std::nullopt);
  for (const std::optional<int64_t> Out : {Except, Other.Except}) {
    if (!Out || contains(*Out) || Other.contains(*Out))
      continue;
    if (Result.Except && Result.Except != Out)
      return std::nullopt;
    Result.Except = Out;
  }
  return Result;
}

// The far bound goes, so that a later round of a loop adds nothing.
Range Range::stepped(int64_t By) const {
  if (By > 0 && Low != Min && Low != Max)
    return {Low + 1, Max, std::nullopt};
  if (By < 0 && High != Min && High != Max)
    return {Min, High - 1, std::nullopt};
  return {};
}

llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Range &Of) {
  if (Of.exact())
    return OS << Of.Low;
  if (Of.Low != Range::Min)
    OS << Of.Low;
  OS << "..";
  if (Of.High != Range::Max)
    OS << Of.High;
  return Of.Except ? OS << " but " << *Of.Except : OS;
}

} // namespace awaitlint
