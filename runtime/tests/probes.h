// Small tasks whose fate a test can observe.

#ifndef AWAITLINT_RT_TESTS_PROBES_H
#define AWAITLINT_RT_TESTS_PROBES_H

#include <awaitlint/rt.h>

#include <atomic>
#include <memory>
#include <stdexcept>

namespace awaitlint::rt::test {

/// Counts the tokens that it has given out and that still exist.
class Census {
public:
  using Token = std::shared_ptr<void>;

  Token token() {
    ++alive_;
    return {nullptr, [this](void*) { --alive_; }};
  }
  int alive() const { return alive_; }

private:
  std::atomic<int> alive_{0};
};

struct Failure : std::runtime_error {
  Failure() : std::runtime_error("a test's own failure") {}
};

inline Task<int> ready(int value) { co_return value; }

inline Task<int> after(Duration delay, int value) {
  co_await sleep(delay);
  co_return value;
}

inline Task<int> fail_after(Duration delay) {
  co_await sleep(delay);
  throw Failure();
}

/// Keeps `token` until it is cancelled.
inline Task<int> forever([[maybe_unused]] Census::Token token = nullptr) {
  const Notify silent;
  co_await silent.notified();
  co_return 0;
}

/// Polls an operation once, so that it takes its place in a queue, and keeps
/// it.
template <Awaitable A>
auto poll_once(A& operation) {
  return timeout(Duration::zero(), operation);
}

} // namespace awaitlint::rt::test

#endif // AWAITLINT_RT_TESTS_PROBES_H
