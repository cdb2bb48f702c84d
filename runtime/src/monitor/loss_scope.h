// Extends a loss to everything that is destroyed with the frames that lost.

#ifndef AWAITLINT_RT_SRC_MONITOR_LOSS_SCOPE_H
#define AWAITLINT_RT_SRC_MONITOR_LOSS_SCOPE_H

#include <awaitlint/rt/hazard.h>

#include <utility>

namespace awaitlint::rt::detail {

class LossScope {
public:
  /// With a null `loss`, the enclosing scope stays in force.
  explicit LossScope(const AwaitChain* loss) noexcept : outer_(innermost_) {
    if (loss)
      innermost_ = loss;
  }
  LossScope(const LossScope&) = delete;
  LossScope& operator=(const LossScope&) = delete;
  ~LossScope() { innermost_ = outer_; }

  static const AwaitChain* current() noexcept { return innermost_; }

private:
  static inline thread_local const AwaitChain* innermost_ = nullptr;

  const AwaitChain* outer_;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_MONITOR_LOSS_SCOPE_H
