// The check follows who owns the lock, not the scope of the guard.
// RUN: %check_lint %s

#include "../Inputs/lib.h"
#include <array>
#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <pthread.h>
#include <shared_mutex>

using lib::task;
using Lock = std::unique_lock<std::mutex>;

std::mutex mutex, other;
task<> flush();
task<int> load();
bool dirty();
void may_throw();

task<> bad_guard() {
  std::lock_guard guard(mutex);
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> bad_each_await() {
  std::scoped_lock guard(mutex, other);
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:20: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-7]]:20: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> bad_reader(std::shared_mutex &table) {
  std::shared_lock reader(table);
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'reader' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:20: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> ok_block_ends_first() {
  {
    std::lock_guard guard(mutex);
  }
  co_await flush();
}

task<> ok_locked_afterwards() {
  co_await flush();
  std::lock_guard guard(mutex);
}

task<> ok_unlocked() {
  Lock lock(mutex);
  lock.unlock();
  co_await flush();
  lock.lock();
}

task<> bad_locked_again() {
  Lock lock(mutex);
  lock.unlock();
  co_await flush();
  lock.lock();
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:8: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> bad_unlocked_on_one_path() {
  Lock lock(mutex);
  if (dirty())
    lock.unlock();
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-5]]:8: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> bad_one_of_two_unlocked() {
  Lock first(mutex), second(other);
  first.unlock();
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'second' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-4]]:22: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> ok_same_flag_locks_and_unlocks(bool shared) {
  Lock lock(mutex, std::defer_lock);
  if (shared)
    lock.lock();
  may_throw();
  if (shared)
    lock.unlock();
  co_await flush();
}

task<> ok_awaits_only_without_the_lock(bool fast) {
  Lock lock(mutex, std::defer_lock);
  if (fast)
    lock.lock();
  if (!fast)
    co_await flush();
}

task<> ok_unlocks_if_it_owns() {
  Lock lock(mutex, std::try_to_lock);
  if (lock.owns_lock())
    lock.unlock();
  co_await flush();
}

task<> ok_deferred() {
  Lock lock(mutex, std::defer_lock);
  co_await flush();
}

task<> bad_deferred_then_locked_together() {
  Lock first(mutex, std::defer_lock), second(other, std::defer_lock);
  std::lock(first, second);
  first.unlock();
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'second' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-4]]:3: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> bad_try_lock_succeeded() {
  if (Lock lock(mutex, std::try_to_lock); lock)
    co_await flush();
    // CHECK: :[[@LINE-1]]:5: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE-3]]:12: note: the lock is taken here
    // CHECK: :[[@LINE-3]]:5: note: release the lock before suspending, or use a mutex that is awaited
}

task<> ok_try_lock_failed() {
  if (Lock lock(mutex, std::try_to_lock); !lock)
    co_await flush();
}

task<> ok_polls_for_the_lock() {
  while (!mutex.try_lock())
    co_await lib::sleep(1);
  mutex.unlock();
  co_await flush();
}

task<> bad_polls_and_then_awaits() {
  while (!mutex.try_lock())
    co_await lib::sleep(1);
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'mutex' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-4]]:17: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
  mutex.unlock();
}

task<> ok_try_lock_result_in_a_flag() {
  const bool locked = mutex.try_lock();
  if (locked)
    mutex.unlock();
  co_await flush();
}

task<> ok_timed_lock_failed(std::timed_mutex &timed) {
  std::unique_lock lock(timed, std::chrono::milliseconds(1));
  if (!lock.owns_lock())
    co_await flush();
}

task<> bad_bare_lock() {
  mutex.lock();
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'mutex' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:9: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
  mutex.unlock();
}

task<> ok_adopted_and_released() {
  mutex.lock();
  {
    std::lock_guard guard(mutex, std::adopt_lock);
  }
  co_await flush();
}

task<> bad_release_does_not_unlock() {
  Lock lock(mutex);
  lock.release();
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'mutex' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:8: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> ok_released_and_unlocked() {
  Lock lock(mutex);
  lock.release()->unlock();
  co_await flush();
}

task<> bad_recursive_mutex_unlocked_once(std::recursive_mutex &nested) {
  std::lock_guard outer(nested);
  {
    std::lock_guard inner(nested);
  }
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'outer' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-6]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> bad_moved_to_an_outer_guard() {
  Lock outer;
  {
    Lock inner(mutex);
    outer = std::move(inner);
  }
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'outer' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-5]]:10: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> ok_moved_to_an_inner_guard() {
  Lock outer(mutex);
  {
    Lock inner = std::move(outer);
  }
  co_await flush();
}

task<> ok_overwritten_with_an_empty_guard() {
  Lock lock(mutex);
  lock = {};
  co_await flush();
}

task<> bad_swapped_out() {
  Lock outer;
  {
    Lock inner(mutex);
    std::swap(inner, outer);
  }
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'outer' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-5]]:10: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> ok_swapped_with_a_temporary() {
  Lock lock(mutex);
  Lock().swap(lock);
  co_await flush();
}

task<> bad_temporary_in_the_same_expression() {
  Lock{mutex}, co_await flush();
  // CHECK: :[[@LINE-1]]:16: warning: a lock is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-2]]:3: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:16: note: release the lock before suspending, or use a mutex that is awaited
}

task<> ok_temporary_in_an_earlier_statement() {
  Lock{mutex};
  co_await flush();
}

task<> bad_temporary_bound_to_a_reference() {
  auto &&guard = Lock(mutex);
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: a lock is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:18: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> bad_optional_guard() {
  std::optional<Lock> guard;
  if (dirty())
    guard.emplace(mutex);
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:11: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> ok_optional_guard_reset() {
  std::optional<std::lock_guard<std::mutex>> guard(std::in_place, mutex);
  guard.reset();
  co_await flush();
}

task<> ok_optional_guard_set_to_nullopt() {
  std::optional<Lock> guard = Lock(mutex);
  guard = std::nullopt;
  co_await flush();
}

task<> bad_guard_on_the_heap() {
  auto guard = std::make_unique<Lock>(mutex);
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:16: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> ok_guard_on_the_heap_unlocked() {
  auto guard = std::make_shared<Lock>(mutex);
  guard->unlock();
  co_await flush();
}

task<> ok_guard_on_the_heap_freed() {
  std::unique_ptr<Lock> guard(new Lock(mutex));
  guard = nullptr;
  co_await flush();
}

task<> bad_guards_in_a_vector(std::array<std::mutex, 4> &shards) {
  std::vector<Lock> guards;
  for (std::mutex &shard : shards)
    guards.emplace_back(shard);
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guards' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:12: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> ok_guards_in_a_cleared_vector(std::array<std::mutex, 4> &shards) {
  std::vector<Lock> guards;
  for (std::mutex &shard : shards)
    guards.push_back(Lock(shard));
  guards.clear();
  co_await flush();
}

task<> ok_each_shard_locked_then_unlocked(std::vector<std::mutex> &shards) {
  for (std::mutex &shard : shards)
    shard.lock();
  for (std::mutex &shard : shards)
    shard.unlock();
  co_await flush();
}

task<> ok_indexed_mutex(std::mutex *shards, int key) {
  shards[key % 16].lock();
  shards[key % 16].unlock();
  co_await flush();
}

task<> ok_unlocked_through_a_reference() {
  Lock lock(mutex);
  Lock &same = lock;
  same.unlock();
  co_await flush();
}

task<> bad_guard_parameter(Lock lock) {
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:8: note: the guard is a parameter, and so is taken to be locked
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> ok_guard_parameter_unlocked(Lock &lock) {
  lock.unlock();
  co_await flush();
  lock.lock();
}

task<> ok_guard_lent_to_the_operation(task<> (&wait)(Lock &)) {
  Lock lock(mutex);
  co_await wait(lock);
}

task<> commit(Lock);
task<> ok_guard_given_to_the_operation() {
  Lock lock(mutex);
  co_await commit(std::move(lock));
  co_await flush();
}

void finish(Lock &);
task<> ok_hidden_function_may_unlock() {
  Lock lock(mutex);
  finish(lock);
  co_await flush();
}

void inspect(const Lock &);
task<> bad_hidden_function_only_looks() {
  Lock lock(mutex);
  inspect(lock);
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-4]]:8: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> bad_condition_wait_locks_again(std::condition_variable &changed) {
  Lock lock(mutex);
  changed.wait(lock, dirty);
  // CHECK: :[[@LINE-1]]:11: warning: 'wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:11: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-6]]:8: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> bad_relocked_for_the_next_round() {
  Lock lock(mutex, std::defer_lock);
  while (dirty()) {
    co_await flush();
    // CHECK: :[[@LINE-1]]:5: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE+4]]:12: note: the lock is taken here
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:5: note: release the lock before suspending, or use a mutex that is awaited
    if (!lock)
      lock.lock();
  }
}

task<> ok_unlocked_around_each_await() {
  Lock lock(mutex);
  while (dirty()) {
    lock.unlock();
    co_await flush();
    lock.lock();
  }
}

task<> bad_continue_skips_the_unlock() {
  for (;;) {
    co_await flush();
    // CHECK: :[[@LINE-1]]:5: warning: lock 'mutex' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE+3]]:11: note: the lock is taken here
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:5: note: release the lock before suspending, or use a mutex that is awaited
    mutex.lock();
    if (!dirty())
      continue;
    mutex.unlock();
  }
}

task<> bad_exception_skips_the_unlock() {
  try {
    mutex.lock();
    may_throw();
    mutex.unlock();
  } catch (...) {
  }
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'mutex' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-7]]:11: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> ok_exception_destroys_the_guard() {
  try {
    std::lock_guard guard(mutex);
    may_throw();
  } catch (...) {
  }
  co_await flush();
}

task<> ok_handler_unlocks() {
  mutex.lock();
  try {
    may_throw();
  } catch (...) {
    mutex.unlock();
    throw;
  }
  mutex.unlock();
  co_await flush();
}

task<> ok_goto_leaves_the_block() {
  {
    std::lock_guard guard(mutex);
    if (dirty())
      goto write;
    co_return;
  }
write:
  co_await flush();
}

task<> bad_switch_falls_through(int command) {
  Lock lock(mutex, std::defer_lock);
  switch (command) {
  case 0:
    lock.lock();
    [[fallthrough]];
  case 1:
    co_await flush();
    // CHECK: :[[@LINE-1]]:5: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE-5]]:10: note: the lock is taken here
    // CHECK: :[[@LINE-3]]:5: note: release the lock before suspending, or use a mutex that is awaited
    break;
  default:
    co_await flush();
  }
}

task<> bad_guard_of_an_if_covers_its_else() {
  if (std::lock_guard guard(mutex); dirty())
    co_return;
  else
    co_await flush();
    // CHECK: :[[@LINE-1]]:5: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE-5]]:23: note: the lock is taken here
    // CHECK: :[[@LINE-3]]:5: note: release the lock before suspending, or use a mutex that is awaited
}

task<int> bad_await_in_co_return() {
  std::lock_guard guard(mutex);
  co_return co_await load();
  // CHECK: :[[@LINE-1]]:13: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:13: note: release the lock before suspending, or use a mutex that is awaited
}

task<int> ok_final_suspension_is_after_the_guard() {
  std::lock_guard guard(mutex);
  co_return 1;
}

task<> ok_task_made_under_the_lock() {
  Lock lock(mutex);
  auto work = flush();
  lock.unlock();
  co_await work;
}

task<> ok_await_in_dead_code() {
  std::lock_guard guard(mutex);
  if constexpr (sizeof(int) == 1)
    co_await flush();
  co_return;
}

task<> bad_pthread_mutex(pthread_mutex_t *raw) {
  pthread_mutex_lock(raw);
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'raw' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:3: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
  pthread_mutex_unlock(raw);
}

task<> ok_pthread_trylock_failed(pthread_mutex_t &raw) {
  while (pthread_mutex_trylock(&raw) != 0)
    co_await lib::sleep(1);
  pthread_mutex_unlock(&raw);
}

task<> ok_pthread_lock_failed(pthread_mutex_t &raw) {
  if (pthread_mutex_lock(&raw) == 0)
    pthread_mutex_unlock(&raw);
  co_await flush();
}

task<> ok_native_handle_unlocked() {
  pthread_mutex_lock(mutex.native_handle());
  pthread_mutex_unlock(mutex.native_handle());
  co_await flush();
}

std::mutex &registry_mutex();
task<> ok_mutex_from_an_accessor() {
  registry_mutex().lock();
  registry_mutex().unlock();
  co_await flush();
}

task<> bad_mutex_from_an_accessor() {
  std::lock_guard guard(registry_mutex());
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> bad_guard_from_a_conditional(bool shared) {
  auto lock = shared ? Lock(mutex) : Lock();
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:24: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> ok_unlocked_through_the_guards_mutex() {
  Lock lock(mutex);
  lock.mutex()->unlock();
  co_await flush();
  lock.mutex()->lock();
}
