// RUN: %check_lint %s

#include <atomic>
#include <coroutine>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

using Handle = std::coroutine_handle<>;
void schedule(Handle);
void request(std::function<void()>);
int subscribe(std::function<void()>);
void count(int);

struct Pool {
  std::mutex mutex;
  std::vector<Handle> queue;
  void push(Handle next) {
    const std::lock_guard guard(mutex);
    queue.push_back(next);
  }
  void wake();
};

struct BadAfterSchedule {
  bool parked;
  void await_suspend(Handle handle) {
    schedule(handle);
    parked = true;
    // CHECK: :[[@LINE-1]]:5: warning: 'await_suspend' uses the awaiter or its frame after the coroutine may have resumed and destroyed it [async-awaiter-misuse]
    // CHECK: :[[@LINE-3]]:5: note: from here on, another thread may resume it
    // CHECK: :[[@LINE-3]]:5: note: hand the handle over last, or copy what is needed into locals first
  }
};
struct BadAfterQueue {
  Pool &pool;
  void await_suspend(Handle handle) {
    pool.push(handle);
    pool.wake();
    // CHECK: :[[@LINE-1]]:10: warning: 'await_suspend' uses the awaiter or its frame after the coroutine may have resumed and destroyed it [async-awaiter-misuse]
    // CHECK: :[[@LINE-3]]:10: note: through this call of 'push'
    // CHECK: :[[@LINE-22]]:11: note: from here on, another thread may resume it
    // CHECK: :[[@LINE-4]]:10: note: hand the handle over last, or copy what is needed into locals first
  }
};
struct BadAfterCallback {
  int id;
  void await_suspend(Handle handle) {
    request([handle] { handle.resume(); });
    count(id);
    // CHECK: :[[@LINE-1]]:11: warning: 'await_suspend' uses the awaiter or its frame after the coroutine may have resumed and destroyed it [async-awaiter-misuse]
    // CHECK: :[[@LINE-3]]:5: note: from here on, another thread may resume it
    // CHECK: :[[@LINE-3]]:11: note: hand the handle over last, or copy what is needed into locals first
  }
};
struct BadKeepsThread {
  std::thread worker;
  void await_suspend(Handle handle) {
    worker = std::thread([handle] { handle.resume(); });
    // CHECK: :[[@LINE-1]]:5: warning: 'await_suspend' uses the awaiter or its frame after the coroutine may have resumed and destroyed it [async-awaiter-misuse]
    // CHECK: :[[@LINE-2]]:14: note: from here on, another thread may resume it
    // CHECK: :[[@LINE-3]]:5: note: hand the handle over last, or copy what is needed into locals first
  }
};
struct BadFrame {
  bool await_suspend(Handle handle) {
    schedule(handle);
    return !handle.done();
    // CHECK: :[[@LINE-1]]:20: warning: 'await_suspend' uses the awaiter or its frame after the coroutine may have resumed and destroyed it [async-awaiter-misuse]
    // CHECK: :[[@LINE-3]]:5: note: from here on, another thread may resume it
    // CHECK: :[[@LINE-3]]:20: note: hand the handle over last, or copy what is needed into locals first
  }
};

struct GoodLocal {
  Pool &pool;
  void await_suspend(Handle handle) {
    Pool &target = pool;
    target.push(handle);
    target.wake();
  }
};
struct GoodUnderLock {
  Pool &pool;
  bool parked;
  void await_suspend(Handle handle) {
    const std::lock_guard guard(pool.mutex);
    pool.queue.push_back(handle);
    parked = true;
  }
};
struct GoodOnlyStored {
  std::vector<Handle> &waiters;
  bool parked;
  void await_suspend(Handle handle) {
    waiters.push_back(handle);
    parked = true;
  }
};
struct GoodHandshake {
  std::atomic<bool> second;
  bool await_suspend(Handle handle) {
    request([this, handle] {
      if (second.exchange(true))
        handle.resume();
    });
    return !second.exchange(true);
  }
};
struct GoodRegistered {
  int subscription;
  void await_suspend(Handle handle) {
    subscription = subscribe([handle] { handle.resume(); });
  }
};

bool try_post(std::function<void()>);
struct BadKeepsAnswer {
  bool accepted;
  void await_suspend(Handle handle) {
    accepted = try_post([handle] { handle(); });
    // CHECK: :[[@LINE-1]]:5: warning: 'await_suspend' uses the awaiter or its frame after the coroutine may have resumed and destroyed it [async-awaiter-misuse]
    // CHECK: :[[@LINE-2]]:16: note: from here on, another thread may resume it
    // CHECK: :[[@LINE-3]]:5: note: hand the handle over last, or copy what is needed into locals first
  }
};

struct BadEnqueuesItself;
void enqueue(BadEnqueuesItself *);
struct BadEnqueuesItself {
  Pool &pool;
  Handle waiter;
  void await_suspend(Handle handle) {
    waiter = handle;
    enqueue(this);
    pool.wake();
    // CHECK: :[[@LINE-1]]:10: warning: 'await_suspend' uses the awaiter or its frame after the coroutine may have resumed and destroyed it [async-awaiter-misuse]
    // CHECK: :[[@LINE-3]]:5: note: from here on, another thread may resume it
    // CHECK: :[[@LINE-3]]:10: note: hand the handle over last, or copy what is needed into locals first
  }
};

struct BadResumesThroughAQueue {
  int state;
  void await_suspend(Handle handle) {
    std::thread([handle] { try_post([handle] { handle(); }); }).detach();
    state = 1;
    // CHECK: :[[@LINE-1]]:5: warning: 'await_suspend' uses the awaiter or its frame after the coroutine may have resumed and destroyed it [async-awaiter-misuse]
    // CHECK: :[[@LINE-3]]:5: note: from here on, another thread may resume it
    // CHECK: :[[@LINE-3]]:5: note: hand the handle over last, or copy what is needed into locals first
  }
};

struct BadKeepsItsThread {
  std::thread worker;
  int result;
  void await_suspend(Handle handle) {
    worker = std::thread([this, handle] { result = 1; handle(); });
    // CHECK: :[[@LINE-1]]:5: warning: 'await_suspend' uses the awaiter or its frame after the coroutine may have resumed and destroyed it [async-awaiter-misuse]
    // CHECK: :[[@LINE-2]]:14: note: from here on, another thread may resume it
    // CHECK: :[[@LINE-3]]:5: note: hand the handle over last, or copy what is needed into locals first
  }
};

struct Waiter {
  Waiter *next;
  Handle parked;
};
struct Waiters {
  std::mutex mutex;
  Waiter *first;
  std::vector<Waiter *> queue;
  Handle only;
  void link(Waiter *added) {
    const std::lock_guard guard(mutex);
    added->next = first;
    first = added;
  }
  void wake();
};

struct BadAfterLinking : Waiter {
  Waiters *list;
  void await_suspend(Handle handle) {
    parked = handle;
    list->link(this);
    list->wake();
    // CHECK: :[[@LINE-1]]:11: warning: 'await_suspend' uses the awaiter or its frame after the coroutine may have resumed and destroyed it [async-awaiter-misuse]
    // CHECK: :[[@LINE-3]]:11: note: through this call of 'link'
    // CHECK: :[[@LINE-13]]:5: note: from here on, another thread may resume it
    // CHECK: :[[@LINE-4]]:11: note: hand the handle over last, or copy what is needed into locals first
  }
};
struct BadAfterQueueingItself : Waiter {
  Waiters *list;
  void await_suspend(Handle handle) {
    parked = handle;
    {
      const std::lock_guard guard(list->mutex);
      list->queue.push_back(this);
    }
    list->wake();
    // CHECK: :[[@LINE-1]]:11: warning: 'await_suspend' uses the awaiter or its frame after the coroutine may have resumed and destroyed it [async-awaiter-misuse]
    // CHECK: :[[@LINE-4]]:19: note: from here on, another thread may resume it
    // CHECK: :[[@LINE-3]]:11: note: hand the handle over last, or copy what is needed into locals first
  }
};
struct BadAfterSlot {
  Waiters *list;
  void await_suspend(Handle handle) {
    {
      const std::lock_guard guard(list->mutex);
      list->only = handle;
    }
    list->wake();
    // CHECK: :[[@LINE-1]]:11: warning: 'await_suspend' uses the awaiter or its frame after the coroutine may have resumed and destroyed it [async-awaiter-misuse]
    // CHECK: :[[@LINE-4]]:7: note: from here on, another thread may resume it
    // CHECK: :[[@LINE-3]]:11: note: hand the handle over last, or copy what is needed into locals first
  }
};
struct GoodWithItsOwnPointer : Waiter {
  Waiters *list;
  void await_suspend(Handle handle) {
    Waiters *const own = list;
    parked = handle;
    own->link(this);
    own->wake();
  }
};
struct GoodLinksOnOneThread : Waiter {
  Waiters *list;
  void await_suspend(Handle handle) {
    parked = handle;
    list->first = this;
    list->wake();
  }
};
