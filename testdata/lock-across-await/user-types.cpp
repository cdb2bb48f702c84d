// Guards, mutexes, helpers and task types that no model names.
// RUN: %check_lint %s

#include "../Inputs/lib.h"
#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <pthread.h>

using lib::task;
using Lock = std::unique_lock<std::mutex>;

std::mutex mutex;
task<> flush();
task<> store(int);
bool dirty();

class Guard {
public:
  explicit Guard(std::mutex &mutex) : mutex(mutex) { mutex.lock(); }
  ~Guard() {
    if (held)
      mutex.unlock();
  }
  void leave() {
    mutex.unlock();
    held = false;
  }

private:
  std::mutex &mutex;
  bool held = true;
};

task<> bad_own_guard() {
  Guard guard(mutex);
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'mutex' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:9: note: through this call of 'Guard'
  // CHECK: :[[@LINE-20]]:60: note: the lock is taken here
  // CHECK: :[[@LINE-4]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> ok_own_guard_ended() {
  {
    Guard guard(mutex);
  }
  co_await flush();
}

task<> ok_own_guard_left_early() {
  Guard guard(mutex);
  guard.leave();
  co_await flush();
}

struct Unlocked {
  explicit Unlocked(Lock &lock) : lock(lock) { lock.unlock(); }
  ~Unlocked() { lock.lock(); }
  Lock &lock;
};

task<> ok_reverse_guard() {
  Lock lock(mutex);
  Unlocked pause(lock);
  co_await flush();
}

task<> bad_reverse_guard_ended() {
  Lock lock(mutex);
  {
    Unlocked pause(lock);
    co_await flush();
  }
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:3: note: through the destructor that runs here
  // CHECK: :[[@LINE-19]]:22: note: the lock is taken here
  // CHECK: :[[@LINE-4]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

template <class Action> struct Finally {
  Action action;
  ~Finally() { action(); }
};
template <class Action> Finally(Action) -> Finally<Action>;

task<> ok_scope_exit_unlocks() {
  {
    mutex.lock();
    Finally unlock{[] { mutex.unlock(); }};
  }
  co_await flush();
}

task<> bad_scope_exit_unlocks_too_late(std::mutex &table) {
  table.lock();
  Finally unlock{[&] { table.unlock(); }};
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'table' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-4]]:9: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

template <class T> class Synchronized {
public:
  struct Access {
    Lock lock;
    T *value;
    T *operator->() { return value; }
    T &operator*() { return *value; }
  };
  Access lock() { return {Lock(mutex), &value}; }
  Access operator->() { return lock(); }
  std::pair<Lock, T &> open() { return {Lock(mutex), value}; }
  template <class Action> auto with(Action action) {
    std::lock_guard guard(mutex);
    return action(value);
  }

private:
  std::mutex mutex;
  T value;
};
using Queue = Synchronized<std::vector<int>>;

task<> bad_returned_accessor(Queue &queue) {
  auto items = queue.lock();
  co_await store(items->back());
  // CHECK: :[[@LINE-1]]:3: warning: lock 'items.lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:22: note: through this call of 'lock'
  // CHECK: :[[@LINE-19]]:27: note: the lock is taken here
  // CHECK: :[[@LINE-4]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> bad_accessor_temporary_in_the_operand(Queue &queue) {
  co_await store(queue->back());
  // CHECK: :[[@LINE-1]]:3: warning: a lock is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-2]]:18: note: through this call
  // CHECK: :[[@LINE-26]]:32: note: through this call of 'lock'
  // CHECK: :[[@LINE-28]]:27: note: the lock is taken here
  // CHECK: :[[@LINE-5]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> ok_accessor_temporary_ends_first(Queue &queue) {
  const int last = queue->back();
  co_await store(last);
}

task<> ok_accessor_temporary_in_a_condition(Queue &queue) {
  while (!queue->empty())
    co_await flush();
}

task<> bad_structured_binding(Queue &queue) {
  auto [lock, items] = queue.open();
  co_await store(items.back());
  // CHECK: :[[@LINE-1]]:3: warning: a lock is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:30: note: through this call of 'open'
  // CHECK: :[[@LINE-45]]:41: note: the lock is taken here
  // CHECK: :[[@LINE-4]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> ok_structured_binding_unlocked(Queue &queue) {
  auto [lock, items] = queue.open();
  const int last = items.back();
  lock.unlock();
  co_await store(last);
}

task<> bad_range_for_initializer(Queue &queue) {
  for (auto items = queue.lock(); int item : *items)
    co_await store(item);
    // CHECK: :[[@LINE-1]]:5: warning: lock 'items.lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE-3]]:27: note: through this call of 'lock'
    // CHECK: :[[@LINE-63]]:27: note: the lock is taken here
    // CHECK: :[[@LINE-4]]:5: note: release the lock before suspending, or use a mutex that is awaited
}

task<> ok_callback_under_the_lock(Queue &queue) {
  co_await store(queue.with([](auto &items) { return items.back(); }));
}

task<> ok_lazy_callback_runs_after_the_lock(Queue &queue) {
  co_await queue.with([](auto &) -> task<> { co_await flush(); });
}

class Cache {
public:
  task<> bad_member_guard() {
    held = Lock(mutex);
    co_await flush();
    // CHECK: :[[@LINE-1]]:5: warning: lock 'held' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE-3]]:12: note: the lock is taken here
    // CHECK: :[[@LINE-3]]:5: note: release the lock before suspending, or use a mutex that is awaited
    held.unlock();
  }

  task<> bad_helper_locks() {
    enter();
    co_await flush();
    // CHECK: :[[@LINE-1]]:5: warning: lock 'mutex' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE-3]]:5: note: through this call of 'enter'
    // CHECK: :[[@LINE+16]]:24: note: the lock is taken here
    // CHECK: :[[@LINE-4]]:5: note: release the lock before suspending, or use a mutex that is awaited
    leave();
  }

  task<> ok_helper_unlocks() {
    enter();
    leave();
    co_await flush();
  }

  task<> ok_helper_locks_for_itself() { co_await store(size()); }

  task<> ok_member_guard_is_not_taken_to_be_locked() { co_await flush(); }

private:
  void enter() { mutex.lock(); }
  void leave() { mutex.unlock(); }
  int size() const {
    std::lock_guard guard(mutex);
    return entries.size();
  }
  mutable std::mutex mutex;
  Lock held;
  std::map<int, int> entries;
};

struct Journal {
  void end_update();
  std::mutex mutex;
};
task<> bad_hidden_member_is_no_unlock(Journal &journal) {
  journal.mutex.lock();
  journal.end_update();
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'journal.mutex' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-4]]:17: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> bad_hidden_member_cannot_reach_the_guard(Journal &journal) {
  std::lock_guard guard(journal.mutex);
  journal.end_update();
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-4]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

Lock lock_registry();
task<> bad_guard_from_a_hidden_function() {
  auto lock = lock_registry();
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:15: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

Lock prepare_lock() { return Lock(mutex, std::defer_lock); }
task<> ok_returned_guard_is_deferred() {
  auto lock = prepare_lock();
  co_await flush();
}

std::optional<Lock> try_enter() {
  Lock lock(mutex, std::try_to_lock);
  if (!lock)
    return std::nullopt;
  return lock;
}
task<> ok_returned_optional_is_empty() {
  auto lock = try_enter();
  if (!lock)
    co_await flush();
}

task<Lock> enter_later() {
  co_await flush();
  co_return Lock(mutex);
}
task<> bad_guard_returned_by_a_coroutine() {
  auto lock = co_await enter_later();
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:24: note: through this call of 'enter_later'
  // CHECK: :[[@LINE-7]]:13: note: the lock is taken here
  // CHECK: :[[@LINE-4]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

void consume(Lock) {}
task<> ok_visible_function_destroys_the_guard() {
  Lock lock(mutex);
  consume(std::move(lock));
  co_await flush();
}

void check_owner(Lock &lock) { (void)lock.owns_lock(); }
task<> bad_visible_function_keeps_the_guard_locked() {
  Lock lock(mutex);
  check_owner(lock);
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-4]]:8: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> ok_lambda_unlocks() {
  Lock lock(mutex);
  auto done = [&] { lock.unlock(); };
  done();
  co_await flush();
}

task<> ok_guard_moved_into_a_callback(std::function<void()> &later) {
  auto lock = std::make_shared<Lock>(mutex);
  later = [lock = std::move(lock)] {};
  later = nullptr;
  co_await flush();
}

void unlock_after(int depth) {
  if (depth == 0)
    mutex.unlock();
  else
    unlock_after(depth - 1);
}
task<> ok_recursive_helper_unlocks() {
  mutex.lock();
  unlock_after(3);
  co_await flush();
}

task<> bad_recursive_coroutine(std::recursive_mutex &tree, int depth) {
  std::lock_guard guard(tree);
  if (depth > 0)
    co_await bad_recursive_coroutine(tree, depth - 1);
    // CHECK: :[[@LINE-1]]:5: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE-4]]:19: note: the lock is taken here
    // CHECK: :[[@LINE-3]]:5: note: release the lock before suspending, or use a mutex that is awaited
}

struct PosixMutex {
  void lock() { pthread_mutex_lock(&raw); }
  void unlock() { pthread_mutex_unlock(&raw); }
  pthread_mutex_t raw;
};
task<> bad_mutex_that_wraps_a_blocking_one(PosixMutex &posix) {
  std::lock_guard guard(posix);
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

struct SpinLock {
  void lock() {
    while (flag.test_and_set(std::memory_order_acquire)) {
    }
  }
  void unlock() { flag.clear(std::memory_order_release); }
  std::atomic_flag flag;
};
task<> bad_spin_lock(SpinLock &spin) {
  spin.lock();
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'spin' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:8: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
  spin.unlock();
}

struct NullMutex {
  void lock() {}
  void unlock() {}
};
task<> ok_null_mutex(NullMutex &none) {
  std::lock_guard guard(none);
  co_await flush();
}

struct HiddenMutex {
  void lock();
  void unlock();
};
task<> ok_mutex_with_hidden_members(HiddenMutex &unknown) {
  std::lock_guard guard(unknown);
  co_await flush();
}

class AsyncMutex {
public:
  task<> lock() {
    while (!try_lock())
      co_await released.wait();
  }
  bool try_lock() {
    std::lock_guard guard(state);
    return !std::exchange(taken, true);
  }
  void unlock() {
    std::lock_guard guard(state);
    taken = false;
    released.set();
  }

private:
  std::mutex state;
  bool taken = false;
  lib::event released;
};

task<> ok_async_mutex_under_a_standard_guard(AsyncMutex &gate) {
  co_await gate.lock();
  std::unique_lock lock(gate, std::adopt_lock);
  co_await flush();
}

task<> ok_async_guard_parameter(std::unique_lock<AsyncMutex> lock) {
  co_await flush();
}

task<> ok_weak_pointer_lock(std::weak_ptr<int> weak) {
  auto strong = weak.lock();
  co_await flush();
}

struct Ready {
  bool await_ready() const { return true; }
  void await_suspend(std::coroutine_handle<>);
  void await_resume();
};
task<> ok_awaits_that_cannot_suspend() {
  std::lock_guard guard(mutex);
  co_await Ready{};
  co_await std::suspend_never{};
  co_await lib::this_executor{};
}

struct OwnHandle {
  bool await_ready() { return false; }
  bool await_suspend(std::coroutine_handle<> self) {
    handle = self;
    return false;
  }
  std::coroutine_handle<> await_resume() { return handle; }
  std::coroutine_handle<> handle;
};
task<> ok_await_suspend_always_declines() {
  std::lock_guard guard(mutex);
  co_await OwnHandle{};
}

struct Park {
  Lock &lock;
  bool await_ready() { return false; }
  void await_suspend(std::coroutine_handle<>) { lock.unlock(); }
  void await_resume() { lock.lock(); }
};
task<> ok_awaiter_unlocks_while_parked() {
  Lock lock(mutex);
  while (!dirty())
    co_await Park{lock};
}

task<> bad_awaiter_locks_again_on_resume() {
  Lock lock(mutex);
  co_await Park{lock};
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:12: note: through this call of 'await_resume'
  // CHECK: :[[@LINE-14]]:30: note: the lock is taken here
  // CHECK: :[[@LINE-4]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

struct Delay {
  int ms;
};
std::suspend_always operator co_await(Delay);
task<> bad_operator_co_await() {
  std::lock_guard guard(mutex);
  co_await Delay{5};
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

struct Fiber {
  struct Name {};
  struct promise_type {
    Fiber get_return_object();
    std::suspend_never initial_suspend();
    std::suspend_never final_suspend() noexcept;
    void return_void();
    void unhandled_exception();
    std::suspend_always await_transform(int ticks);
    Ready await_transform(Name);
  };
};

Fiber bad_unknown_task_type() {
  std::lock_guard guard(mutex);
  co_await 5;
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

Fiber ok_await_transform_makes_it_ready() {
  std::lock_guard guard(mutex);
  co_await Fiber::Name{};
}

lib::generator<int> bad_yield_of_an_async_generator() {
  std::lock_guard guard(mutex);
  co_yield 1;
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

struct Sequence {
  struct promise_type {
    Sequence get_return_object();
    std::suspend_always initial_suspend();
    std::suspend_always final_suspend() noexcept;
    std::suspend_always yield_value(int);
    void return_void();
    void unhandled_exception();
  };
  int *begin();
  int *end();
};
Sequence ok_yield_of_a_synchronous_generator() {
  std::lock_guard guard(mutex);
  co_yield 1;
}

#define LOCKED(name) if (std::lock_guard guard(name); true)
#define FLUSH() co_await flush()
task<> bad_macros() {
  LOCKED(mutex) {
    FLUSH();
    // CHECK: :[[@LINE-1]]:5: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE-5]]:17: note: expanded from macro 'FLUSH'
    // CHECK: :[[@LINE-4]]:3: note: the lock is taken here
    // CHECK: :[[@LINE-8]]:42: note: expanded from macro 'LOCKED'
    // CHECK: :[[@LINE-5]]:5: note: release the lock before suspending, or use a mutex that is awaited
    // CHECK: :[[@LINE-9]]:17: note: expanded from macro 'FLUSH'
  }
  FLUSH();
}

void bad_lambda_coroutine() {
  lib::spawn([]() -> task<> {
    std::lock_guard guard(mutex);
    co_await flush();
    // CHECK: :[[@LINE-1]]:5: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE-3]]:21: note: the lock is taken here
    // CHECK: :[[@LINE-3]]:5: note: release the lock before suspending, or use a mutex that is awaited
  });
}

void ok_lambda_made_under_the_lock() {
  std::lock_guard guard(mutex);
  lib::spawn([]() -> task<> { co_await flush(); });
}

template <class Mutex> task<> bad_once_for_all_instantiations(Mutex &any) {
  std::lock_guard guard(any);
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: in 'bad_once_for_all_instantiations<std::mutex>'
  // CHECK: :[[@LINE-4]]:3: note: release the lock before suspending, or use a mutex that is awaited
}
template task<> bad_once_for_all_instantiations(std::mutex &);
template task<> bad_once_for_all_instantiations(std::timed_mutex &);
template task<> bad_once_for_all_instantiations(NullMutex &);

template <class T> task<> bad_uninstantiated(T value) {
  std::lock_guard<std::mutex> guard(mutex);
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:31: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

template <class T> task<T> bad_uninstantiated_with_dependent_result(T value) {
  std::lock_guard guard(mutex);
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
  co_return value;
}

template <class Mutex> task<> ok_uninstantiated_with_unknown_mutex(Mutex &any) {
  std::lock_guard<Mutex> guard(any);
  co_await flush();
}

template <class T> task<> ok_uninstantiated_may_unlock(T &owner) {
  Lock lock(mutex);
  owner.take(lock);
  co_await flush();
}

auto bad_generic_lambda = [](auto &table) -> task<> {
  std::lock_guard guard(table);
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
};
task<> instantiated = bad_generic_lambda(mutex);

task<> ok_suppressed() {
  std::lock_guard guard(mutex);
  co_await flush(); // NOLINT(async-lock-across-await)
}

struct Table {
  struct Release {
    void operator()(Table *table) const { table->mutex.unlock(); }
  };
  std::unique_ptr<Table, Release> access() {
    mutex.lock();
    return std::unique_ptr<Table, Release>(this);
  }
  std::mutex mutex;
};

task<> bad_pointer_whose_deleter_unlocks(Table &table) {
  auto access = table.access();
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'table.mutex' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:23: note: through this call of 'access'
  // CHECK: :[[@LINE-11]]:11: note: the lock is taken here
  // CHECK: :[[@LINE-4]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> good_deleter_has_run(Table &table) {
  table.access().reset();
  { auto access = table.access(); }
  co_await flush();
}

struct Session {
  task<> save() {
    co_await flush();
    guard.unlock();
  }
  Lock guard;
};

task<> bad_guard_in_a_member() {
  Session session{Lock(mutex)};
  co_await session.save();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'session.guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task<> bad_bare_unlock_belongs_to_the_bare_lock(std::recursive_mutex &shared) {
  shared.lock();
  std::lock_guard guard(shared);
  shared.unlock();
  co_await flush();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-4]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}
