// A lent operand that lost stands still, with its lock or its place in line.
// RUN: %check_lint %s

#include "../Inputs/rt.h"

Task<> store();

Task<> update(rt::Mutex &mutex) {
  const auto guard = co_await mutex.lock();
  co_await store();
}

Task<> bad_lock_in_the_branch(rt::Mutex &mutex) {
  auto pending = update(mutex);
  if ((co_await rt::select(pending, rt::sleep(1s))).index() == 1)
    const auto guard = co_await mutex.lock();
    // CHECK: :[[@LINE-1]]:39: warning: this task waits for 'mutex' behind an operand of its own, which can't go on until this wait ends [async-futurelock]
    // CHECK: :[[@LINE-3]]:28: note: the operand is lent here, and stands still when it loses
    // CHECK: :[[@LINE-5]]:18: note: through this call of 'update'
    // CHECK: :[[@LINE-11]]:37: note: it holds the lock, or its place in the queue, from here
    // CHECK: :[[@LINE-5]]:39: note: spawn the operand and race its handle, or finish or drop it before this wait
}

Task<> bad_helper_in_the_branch(rt::Mutex &mutex) {
  auto pending = update(mutex);
  if (!co_await rt::timeout(1s, pending))
    co_await update(mutex);
    // CHECK: :[[@LINE-1]]:14: warning: this task waits for 'mutex' behind an operand of its own, which can't go on until this wait ends [async-futurelock]
    // CHECK: :[[@LINE-20]]:37: note: it waits here
    // CHECK: :[[@LINE-4]]:33: note: the operand is lent here, and stands still when it loses
    // CHECK: :[[@LINE-6]]:18: note: through this call of 'update'
    // CHECK: :[[@LINE-23]]:37: note: it holds the lock, or its place in the queue, from here
    // CHECK: :[[@LINE-6]]:14: note: spawn the operand and race its handle, or finish or drop it before this wait
}

Task<> bad_in_a_loop(rt::Mutex &mutex, rt::Interval &reports) {
  auto pending = update(mutex);
  while ((co_await rt::select(pending, reports.tick())).index() == 1)
    co_await update(mutex);
    // CHECK: :[[@LINE-1]]:14: warning: this task waits for 'mutex' behind an operand of its own, which can't go on until this wait ends [async-futurelock]
    // CHECK: :[[@LINE-32]]:37: note: it waits here
    // CHECK: :[[@LINE-4]]:31: note: the operand is lent here, and stands still when it loses
    // CHECK: :[[@LINE-6]]:18: note: through this call of 'update'
    // CHECK: :[[@LINE-35]]:37: note: it holds the lock, or its place in the queue, from here
    // CHECK: :[[@LINE-6]]:14: note: spawn the operand and race its handle, or finish or drop it before this wait
}

Task<> bad_queued_for_a_permit(rt::Semaphore &slots) {
  auto request = slots.acquire();
  if (!co_await rt::timeout(1s, request))
    const auto permit = co_await slots.acquire();
    // CHECK: :[[@LINE-1]]:40: warning: this task waits for 'slots' behind an operand of its own, which can't go on until this wait ends [async-futurelock]
    // CHECK: :[[@LINE-3]]:33: note: the operand is lent here, and stands still when it loses
    // CHECK: :[[@LINE-5]]:24: note: it holds the lock, or its place in the queue, from here
    // CHECK: :[[@LINE-4]]:40: note: spawn the operand and race its handle, or finish or drop it before this wait
}

struct Cache {
  rt::Mutex mutex;
  Task<> refresh() { co_await update(mutex); }
  Task<> bad_member() {
    auto pending = refresh();
    if (!co_await rt::timeout(1s, pending))
      co_await refresh();
      // CHECK: :[[@LINE-1]]:16: warning: this task waits for 'mutex' behind an operand of its own, which can't go on until this wait ends [async-futurelock]
      // CHECK: :[[@LINE-6]]:31: note: through this call of 'update'
      // CHECK: :[[@LINE-58]]:37: note: it waits here
      // CHECK: :[[@LINE-5]]:35: note: the operand is lent here, and stands still when it loses
      // CHECK: :[[@LINE-7]]:20: note: through this call of 'refresh'
      // CHECK: :[[@LINE-61]]:37: note: it holds the lock, or its place in the queue, from here
      // CHECK: :[[@LINE-7]]:16: note: spawn the operand and race its handle, or finish or drop it before this wait
  }
};

Task<> good_other_lock(rt::Mutex &mutex, rt::Mutex &other) {
  auto pending = update(mutex);
  if (!co_await rt::timeout(1s, pending))
    co_await update(other);
}

Task<> good_operand_won(rt::Mutex &mutex) {
  auto pending = update(mutex);
  if (co_await rt::timeout(1s, pending))
    co_await update(mutex);
}

Task<> good_operand_by_value(rt::Mutex &mutex) {
  if (!co_await rt::timeout(1s, update(mutex)))
    co_await update(mutex);
}

Task<> good_finished_first(rt::Mutex &mutex) {
  auto pending = update(mutex);
  if (!co_await rt::timeout(1s, pending)) {
    co_await pending;
    co_await update(mutex);
  }
}

Task<> good_dropped_first(rt::Mutex &mutex) {
  {
    auto pending = update(mutex);
    co_await rt::timeout(1s, pending);
  }
  co_await update(mutex);
}

Task<> good_driven_meanwhile(rt::Mutex &mutex) {
  auto pending = update(mutex);
  if (!co_await rt::timeout(1s, pending))
    co_await rt::join(update(mutex), pending);
}

Task<> good_spawned(rt::Mutex &mutex) {
  auto running = rt::spawn(update(mutex));
  if (!co_await rt::timeout(1s, running)) {
    co_await update(mutex);
    co_await running;
  }
}

Task<> good_other_task_waits(rt::Mutex &mutex) {
  auto pending = update(mutex);
  if (!co_await rt::timeout(1s, pending)) {
    rt::spawn(update(mutex)).detach();
    co_await pending;
  }
}

Task<bool> good_attempt(rt::Mutex &mutex) {
  auto pending = update(mutex);
  co_return !co_await rt::timeout(1s, pending) && mutex.try_lock();
}

// The advice for an operand that takes a lock is not to lend it.
Task<> send_all(rt::Mutex &mutex, rt::Writer &out) {
  const auto guard = co_await mutex.lock();
  (void)co_await out.write_all("frame");
}

Task<> no_advice_to_lend(rt::Mutex &mutex, rt::Writer &out) {
  for (;;)
    co_await rt::select(send_all(mutex, out), rt::sleep(1s));
    // CHECK: :[[@LINE-1]]:25: warning: 'send_all' can be cancelled halfway, and 'out' is then used again with only a part sent [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-7]]:22: note: 'write_all' is the step that loses
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:25: note: let it finish in a task of its own, or stop using the object when it loses
}
