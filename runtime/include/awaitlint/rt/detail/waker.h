// What a wake-up is delivered to, and the counted pointer that keeps it alive.

#ifndef AWAITLINT_RT_DETAIL_WAKER_H
#define AWAITLINT_RT_DETAIL_WAKER_H

#include <atomic>
#include <cstdint>
#include <utility>

namespace awaitlint::rt::detail {

/// A root task, or a member of a set of futures.
///
/// Wake-ups are delivered, and references dropped, while a queue's lock is
/// held. So neither `wake` nor the destructor may run the user's code.
class WakeTarget {
public:
  WakeTarget() = default;
  WakeTarget(const WakeTarget&) = delete;
  WakeTarget& operator=(const WakeTarget&) = delete;
  virtual ~WakeTarget() = default;

  virtual void wake() noexcept = 0;

  void retain() noexcept {
    references_.fetch_add(1, std::memory_order_relaxed);
  }
  void release() noexcept;

private:
  std::atomic<std::uint32_t> references_{1};
};

/// One counted reference to a WakeTarget.
template <class Target>
class Ref {
public:
  Ref() = default;
  explicit Ref(Target& target) noexcept : target_(&target) { target.retain(); }
  Ref(const Ref& other) noexcept : target_(other.target_) {
    if (target_)
      target_->retain();
  }
  Ref(Ref&& other) noexcept : target_(std::exchange(other.target_, nullptr)) {}
  Ref& operator=(Ref other) noexcept {
    std::swap(target_, other.target_);
    return *this;
  }
  ~Ref() {
    if (target_)
      target_->release();
  }

  template <class Derived = Target, class... Args>
  static Ref make(Args&&... args) {
    Ref first;
    first.target_ = new Derived(std::forward<Args>(args)...);
    return first;
  }

  /// Points at `target`, without touching the count if it already does.
  void point_at(Target& target) noexcept {
    if (target_ != &target)
      *this = Ref(target);
  }

  Target* operator->() const noexcept { return target_; }
  Target& operator*() const noexcept { return *target_; }
  explicit operator bool() const noexcept { return target_ != nullptr; }

private:
  Target* target_ = nullptr;
};

using Waker = Ref<WakeTarget>;

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_DETAIL_WAKER_H
