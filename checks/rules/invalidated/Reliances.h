//===--- Reliances.h - What a task counts on to stay ------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_RULES_INVALIDATED_RELIANCES_H
#define AWAITLINT_CHECKS_RULES_INVALIDATED_RELIANCES_H

#include "checks/core/Property.h"

namespace awaitlint {

enum class RelianceForm : uint8_t {
  /// The loop whose round the mark was born in.
  Loop,
  Iterator,
  Reference,
  /// To what an element owns on the heap, which stays when the element moves.
  Indirect,
  View,
  /// A pointer or an optional that was found to hold something.
  Tested,
};

struct Reliance {
  /// The element or the view. For the other forms it is Shared.
  Place Item;
  /// The container or the pointer that another task may change.
  Place Shared;
  RelianceForm How = RelianceForm::Reference;
  bool IsStale = false;
  auto operator<=>(const Reliance &) const = default;
};

/// Reports each use of a reliance after a suspension.
class Reliances final : public Property<Reliance> {
public:
  explicit Reliances(Core &Facts);

private:
  void begin(Point At, Output &Out) override;
  void transfer(Point At, Reliance Now, Output &Out) override;
  bool concerns(Point Call, const Reliance &Now) override {
    return !Now.IsStale && Call.suspends();
  }
  void followLoop(Point At, Reliance Now, Output &Out);
  void followPointer(Point At, Reliance Now, Output &Out);
  void followItem(Point At, Reliance Now, Output &Out);
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_RULES_INVALIDATED_RELIANCES_H
