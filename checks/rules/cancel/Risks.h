//===--- Risks.h - What cancelling an operand may cost ----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_CANCEL_RISKS_H
#define AWAITLINT_CHECKS_RULES_CANCEL_RISKS_H

#include "checks/core/Occurrences.h"
#include "checks/core/Property.h"

namespace awaitlint {

struct Risk {
  Place Object;
  CancelGrade Grade;
  /// The operation that loses something.
  CallPath Step;
  Place Buffer = {};

  const FunctionEntry &entry() const { return *Step.leaf().site()->Entry; }
};

/// What a value shows of the data that an operation took.
enum class Takings : uint8_t {
  /// Where the data lies in a buffer that still has it.
  Position,
  Count,
  Item,
};

/// The value At comes from what an operation took from Source.
struct Taken {
  Place At;
  Place Source;
  Takings What = Takings::Item;
  /// The task has been suspended since.
  bool IsAged = false;
  /// It is the result of an operand that has won.
  bool IsResult = false;
  /// A copy of it outlasts the frame.
  bool IsSaved = false;
  auto operator<=>(const Taken &) const = default;
};

/// Reports data that is read after a suspension, or that an operand returns.
class TakenData final : public Property<Taken> {
public:
  explicit TakenData(Core &Facts);

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, Taken Now, Output &Out) override;
};

/// Grades an operand from its body.
class Risks {
public:
  explicit Risks(Core &Facts);

  /// The worst that cancelling \p Loser costs, for each side of each object.
  llvm::ArrayRef<Risk> of(const Flow &In, const Contestant &Loser);
  /// The operations that \p Work itself waits for.
  Occurrences::List stepsOf(const Flow &In, const Contestant &Work);

private:
  bool keepsPermit(const Flow &In, const Contestant &Loser,
                   const Occurrence &Step);
  void selectHeldData(Point At, Occurrences::List &Found);

  TakenData Data;
  Occurrences Operations;
  Occurrences HeldData;
  Occurrences Releases;
  std::map<const Contestant *, llvm::SmallVector<Risk, 2>> Known;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_CANCEL_RISKS_H
