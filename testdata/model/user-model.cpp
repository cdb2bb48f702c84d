// A user's model file, for a library that has no annotations.
// RUN: %check_lint %s --model %S/Inputs/app.yaml

#include "../Inputs/lib.h"
#include <mutex>

using lib::task;
char frame[64];

namespace app {
inline namespace v2 {

struct fiber_mutex {
  void lock() { inner.lock(); }
  void unlock() { inner.unlock(); }
  std::mutex inner;
};

template <class T> struct ticket : lib::detail::awaitable<T> {};
template <class T> struct memo : lib::detail::awaitable<T> {};

struct tube {
  // The bodies say the opposite of the model.
  task<> peek() { co_await raw.read_exact(frame); }
  task<int> read_record() { co_return 0; }
  lib::socket raw;
};

struct race_fn {
  template <class... Work>
  task<std::variant<lib::result_of<Work>...>> operator()(Work...) const;
};
inline constexpr race_fn race;

} // namespace v2
} // namespace app

task<> ok_allowed_mutex(app::fiber_mutex &mutex) {
  std::lock_guard guard(mutex);
  co_await lib::sleep(1);
}

task<> bad_other_mutexes_are_still_checked(std::mutex &mutex) {
  std::lock_guard guard(mutex);
  co_await lib::sleep(1);
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

using Ticket = app::ticket<int>;
Ticket submit();
task<> bad_hidden_function_has_its_return_type() {
  co_await lib::within(9, submit());
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires, the work keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:27: note: the work starts here
  // CHECK: :[[@LINE-3]]:12: note: keep a handle, and abort the work with it when it loses
}

task<> bad_one_shot_by_default(Ticket ticket) {
  co_await ticket;
  co_await ticket;
  // CHECK: :[[@LINE-1]]:3: warning: 'ticket' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

task<> ok_repeatable(app::memo<int> memo) {
  co_await memo;
  co_await memo;
}

task<> ok_entry_wins_over_a_lossy_body(app::tube &tube) {
  for (;;)
    co_await app::race(tube.peek(), lib::sleep(9));
}

// The last note is the first advice whose declaration exists.
task<> bad_entry_wins_over_a_harmless_body(app::tube &tube) {
  for (;;)
    co_await app::race(tube.read_record(), lib::sleep(9));
    // CHECK: :[[@LINE-1]]:24: warning: 'read_record' can be cancelled halfway, and 'tube' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:24: note: race 'peek', and read once it has won
}

task<> ok_function_object_reports_its_winner(app::tube &tube) {
  while ((co_await app::race(tube.read_record(), lib::sleep(9))).index() == 0) {
  }
}
