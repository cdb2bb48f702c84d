// Boost's results hold a value or an error, as std::expected does.
// REQUIRES: boost
// RUN: %check_lint %s

#include "../Inputs/asio.h"
#include <boost/outcome/std_result.hpp>
#include <boost/system/result.hpp>
#include <mutex>

namespace outcome = boost::outcome_v2;

struct Client {};
struct Listener {
  virtual awaitable<outcome::std_result<Client>> accept() = 0;
};
void serve(Client);

awaitable<void> bad_retry(Listener &listener) {
  for (;;) {
    auto client = co_await listener.accept();
    if (!client.has_value())
      continue;
      // CHECK: :[[@LINE-1]]:7: warning: this loop tries 'accept' again at once after an error, and spins as long as the error lasts [async-busy-loop]
      // CHECK: :[[@LINE-4]]:37: note: it fails here
      // CHECK: :[[@LINE-3]]:7: note: await a timer before the next attempt, or leave the loop
    serve(client.value());
  }
}

awaitable<void> good_leaves(Listener &listener) {
  while (auto client = co_await listener.accept())
    serve(client.assume_value());
}

awaitable<void> flush();
boost::system::result<Client> refuse() { return asio::error::connection_refused; }

awaitable<void> bad_on_error(std::mutex &mutex) {
  std::lock_guard guard(mutex);
  if (!refuse())
    co_await flush();
    // CHECK: :[[@LINE-1]]:5: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE-4]]:19: note: the lock is taken here
    // CHECK: :[[@LINE-3]]:5: note: release the lock before suspending, or use a mutex that is awaited
}

awaitable<void> good_never_a_value(std::mutex &mutex) {
  std::lock_guard guard(mutex);
  if (refuse())
    co_await flush();
}
