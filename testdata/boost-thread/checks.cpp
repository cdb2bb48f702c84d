// REQUIRES: boost
// RUN: %check_lint %s

#include <boost/thread/barrier.hpp>
#include <boost/thread/lock_guard.hpp>
#include <boost/thread/shared_mutex.hpp>
#include <boost/thread/synchronized_value.hpp>
#include <boost/thread/thread_only.hpp>
#include <boost/thread/tss.hpp>
#include <mutex>
#include "../Inputs/stand-in.h"

struct task : stand_in::task<task, void> {};
task save();

task scoped(boost::mutex &mutex) {
  boost::mutex::scoped_lock guard(mutex);
  co_await save();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:29: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
  guard.unlock();
  co_await save();
}

task standard_guard(boost::mutex &mutex) {
  std::lock_guard guard(mutex);
  co_await save();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:19: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task deferred(boost::mutex &first, boost::mutex &second) {
  boost::unique_lock<boost::mutex> a(first, boost::defer_lock);
  boost::unique_lock<boost::mutex> b(second, boost::defer_lock);
  co_await save();
  boost::lock(a, b);
  a.unlock();
  co_await save();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'b' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-4]]:3: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task tries(boost::timed_mutex &mutex) {
  boost::unique_lock<boost::timed_mutex> guard(mutex, boost::chrono::seconds(1));
  if (!guard)
    co_await save();
}

task try_lock_guard(boost::mutex &mutex) {
  boost::mutex::scoped_try_lock guard(mutex);
  if (!guard.owns_lock())
    co_await save();
  else
    co_await save();
    // CHECK: :[[@LINE-1]]:5: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE-6]]:33: note: the lock is taken here
    // CHECK: :[[@LINE-3]]:5: note: release the lock before suspending, or use a mutex that is awaited
}

task upgradable(boost::shared_mutex &mutex) {
  boost::upgrade_lock<boost::shared_mutex> guard(mutex);
  co_await save();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:44: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task synchronized(boost::synchronized_value<int> &count) {
  ++*count.synchronize();
  co_await save();
  auto locked = count.synchronize();
  co_await save();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'locked' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:23: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task waits(boost::thread &worker) {
  boost::this_thread::sleep_for(boost::chrono::seconds(1));
  // CHECK: :[[@LINE-1]]:3: warning: 'sleep_for' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await a timer
  worker.join();
  // CHECK: :[[@LINE-1]]:10: warning: 'join' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:10: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}

task sleeps_on_a_thread_of_its_own() {
  boost::thread([] {
    boost::this_thread::sleep_for(boost::chrono::seconds(1));
  }).detach();
  co_return;
}

task waits_for_other_threads(boost::barrier &all) {
  all.wait();
  // CHECK: :[[@LINE-1]]:7: warning: 'wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:7: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}

boost::thread_specific_ptr<int> depth;

task keeps_the_object_of_a_thread() {
  int &mine = *depth;
  co_await save();
  ++mine;
  // CHECK: :[[@LINE-1]]:3: warning: 'mine' refers to thread-local 'depth' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-3]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-3]]:3: note: copy what is needed into the coroutine's frame before it suspends
}

task asks_again_after_the_await() {
  ++*depth;
  co_await save();
  --*depth.get();
}
