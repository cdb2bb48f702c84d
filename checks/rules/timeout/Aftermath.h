//===--- Aftermath.h - What abandoned work goes on to do --------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_TIMEOUT_AFTERMATH_H
#define AWAITLINT_CHECKS_RULES_TIMEOUT_AFTERMATH_H

#include "checks/core/Occurrences.h"
#include "checks/core/Property.h"

namespace awaitlint {

/// An operand has lost. The mark has no object, and ends only with the
/// function.
struct Abandoned {
  Place Nowhere;
  auto operator<=>(const Abandoned &) const = default;
};

/// Reports a race that is lost and then comes again.
class Retries final : public Property<Abandoned> {
public:
  explicit Retries(Core &Facts);

  /// The loop that comes round to \p Lost after it, in a function on that path.
  const Loop *loopAfter(const CallPath &Lost);

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, Abandoned Now, Output &Out) override;
};

class Loans {
public:
  explicit Loans(Core &Facts);

  struct Split {
    /// What the loser refers to, and has no share of.
    Places Borrowed;
    /// It keeps its own object alive, as with `shared_from_this()`.
    bool HoldsItself = false;
  };
  Split of(Point Lost);

private:
  Occurrences Shares;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_TIMEOUT_AFTERMATH_H
