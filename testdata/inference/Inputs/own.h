// A coroutine library with bodies and no model.

#include <coroutine>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace own {

struct task {
  struct promise_type {
    std::coroutine_handle<> next = std::noop_coroutine();
    task get_return_object() { return task(handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  using handle = std::coroutine_handle<promise_type>;
  struct awaiter : std::suspend_always {
    handle frame;
    handle await_suspend(std::coroutine_handle<> waiter) {
      frame.promise().next = waiter;
      return frame;
    }
  };

  explicit task(handle frame) : frame(frame) {}
  task(task &&other) : frame(std::exchange(other.frame, {})) {}
  ~task() {
    if (frame)
      frame.destroy();
  }
  awaiter operator co_await() { return {{}, std::exchange(frame, {})}; }
  // The names say nothing, or the opposite.
  void stop() { std::exchange(frame, {}).resume(); }
  void spawn() { std::exchange(frame, {}).destroy(); }
  task named(const char *) && { return task(std::exchange(frame, {})); }

  handle frame;
};

struct loop {
  void give(task work) { ready.push_back(std::exchange(work.frame, {})); }
  void drain() {
    for (; !ready.empty(); ready.pop_front())
      ready.front().resume();
  }
  std::deque<std::coroutine_handle<>> ready;
};

struct job {};
struct job_promise {
  job get_return_object() { return {}; }
  std::suspend_never initial_suspend() noexcept { return {}; }
  std::suspend_never final_suspend() noexcept { return {}; }
  void return_void() {}
  void unhandled_exception() {}
};

struct give_up {
  bool await_ready() { return false; }
  void await_suspend(std::coroutine_handle<> self) { self.destroy(); }
  void await_resume() {}
};

struct workers {
  struct turn {
    bool await_ready() { return false; }
    void await_suspend(std::coroutine_handle<> self) { pool->queue.push_back(self); }
    void await_resume() {}
    workers *pool;
  };
  turn enter() { return {this}; }
  std::vector<std::thread> threads;
  std::deque<std::coroutine_handle<>> queue;
};

struct slots {
  struct slot {
    slot(slot &&other) : from(std::exchange(other.from, nullptr)) {}
    ~slot();
    slots *from;
  };
  struct request : std::suspend_always {
    slot await_resume();
  };
  request take();
};

struct __attribute__((capability("mutex"))) latch {
  void enter() __attribute__((acquire_capability()));
  void leave() __attribute__((release_capability()));
};
struct __attribute__((capability("role"))) on_main_thread {
  void enter() __attribute__((acquire_capability()));
};

struct mutex {
  void take() { inner.lock(); }
  void drop() { inner.unlock(); }
  std::mutex inner;
};
struct holder {
  explicit holder(mutex *held) : held(held) { held->take(); }
  ~holder() { held->drop(); }
  mutex *held;
};

// The first ends its callable after the call, and the second keeps it.
template <class Make> void call_and_drop(Make make) { make().stop(); }
template <class Make> task keep(Make make) { co_await make(); }

} // namespace own

template <class... Parameters> struct std::coroutine_traits<own::job, Parameters...> {
  using promise_type = own::job_promise;
};
