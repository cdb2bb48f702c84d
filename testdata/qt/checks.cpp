// REQUIRES: qcoro
// RUN: %check_lint %s -- %qcoro

#include <QFuture>
#include <QHash>
#include <QMutex>
#include <QProcess>
#include <QReadWriteLock>
#include <QSemaphore>
#include <QThread>
#include <QThreadStorage>
#include <QWaitCondition>
#include "../Inputs/stand-in.h"

struct task : stand_in::task<task, void> {};
task save();

task locker(QMutex &mutex) {
  QMutexLocker guard(&mutex);
  co_await save();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:16: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
  guard.unlock();
  co_await save();
  guard.relock();
  co_await save();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:9: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

task asks_the_locker(QRecursiveMutex &mutex, bool early) {
  QMutexLocker guard(&mutex);
  if (early)
    guard.unlock();
  if (!guard.isLocked())
    co_await save();
}

task tries(QMutex &mutex) {
  while (!mutex.tryLock(10))
    co_await save();
  co_await save();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'mutex' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-4]]:17: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
  mutex.unlock();
  co_await save();
}

task read_and_write_lockers(QReadWriteLock &lock) {
  {
    QReadLocker reader(&lock);
    co_await save();
    // CHECK: :[[@LINE-1]]:5: warning: lock 'reader' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
    // CHECK: :[[@LINE-3]]:17: note: the lock is taken here
    // CHECK: :[[@LINE-3]]:5: note: release the lock before suspending, or use a mutex that is awaited
  }
  QWriteLocker writer(&lock);
  writer.unlock();
  co_await save();
}

task bare_read_write_lock(QReadWriteLock &lock) {
  lock.lockForRead();
  co_await save();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'lock' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:8: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
  lock.unlock();
  if (!lock.tryLockForWrite())
    co_await save();
}

task waits(QThread &worker, QWaitCondition &changed, QMutex &mutex) {
  QThread::msleep(10);
  // CHECK: :[[@LINE-1]]:3: warning: 'msleep' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:3: note: await a timer
  worker.wait();
  // CHECK: :[[@LINE-1]]:10: warning: 'wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:10: note: await an asynchronous form of the call, or run it on a pool for blocking work
  QMutexLocker guard(&mutex);
  changed.wait(&mutex);
  // CHECK: :[[@LINE-1]]:11: warning: 'wait' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:11: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}

task only_signals(QThread &worker, QWaitCondition &changed) {
  worker.quit();
  changed.wakeAll();
  co_return;
}

task waits_for_a_process(QProcess &child) {
  child.start();
  child.waitForFinished();
  // CHECK: :[[@LINE-1]]:9: warning: 'waitForFinished' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:9: note: await the signal instead
  co_return;
}

task takes_permits(QSemaphore &permits) {
  if (!permits.tryAcquire())
    permits.acquire();
    // CHECK: :[[@LINE-1]]:13: warning: 'acquire' blocks the thread, and with it every task that runs there [async-blocking-call]
    // CHECK: :[[@LINE-2]]:13: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_return;
}

task keeps_the_value_of_its_thread(QThreadStorage<int> &counts) {
  int &count = counts.localData();
  co_await save();
  ++count;
  // CHECK: :[[@LINE-1]]:3: warning: 'count' refers to thread-local 'counts' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-3]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-3]]:3: note: copy what is needed into the coroutine's frame before it suspends
  ++counts.localData();
}

task takes_result(QFuture<QString> page) {
  page.takeResult();
  // CHECK: :[[@LINE-1]]:8: warning: 'takeResult' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:8: note: await an asynchronous form of the call, or run it on a pool for blocking work
  co_await save();
}

struct Accounts {
  QHash<int, int> known;
  void drop(int id) { known.remove(id); }
  task sync() {
    for (int each : known)
    // CHECK: :[[@LINE-1]]:5: remark: this loop over 'known' goes on after a suspension, during which another task can invalidate its iterator [async-invalidated-across-await]
    // CHECK: :[[@LINE+3]]:7: note: the task suspends here
    // CHECK: :[[@LINE-5]]:29: note: 'drop' erases from it here
    // CHECK: :[[@LINE-4]]:5: note: loop over a copy, or take an async lock that every writer takes too
      co_await save();
  }
};
