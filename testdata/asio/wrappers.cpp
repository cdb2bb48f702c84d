// What projects build around Asio's operations.
// REQUIRES: boost
// RUN: %check_lint %s

#include "../Inputs/asio.h"
#include <map>

awaitable<int> work(int);

template <class T> awaitable<T> forward(awaitable<T> inner) {
  auto later =
      asio::detail::awaitable_as_function<T, asio::any_io_executor>{std::move(inner)};
  co_return co_await later();
}
awaitable<void> bad_forwarded_twice(awaitable<int> lookup, int tries) {
  while (tries-- != 0)
    co_await forward(std::move(lookup));
    // CHECK: :[[@LINE-1]]:14: warning: 'lookup' is awaited after it was moved from, and has no result left to give [async-await-after-completion]
    // CHECK: :[[@LINE-2]]:22: note: it is moved from here
    // CHECK: :[[@LINE-7]]:13: note: it is awaited again here
    // CHECK: :[[@LINE-4]]:14: note: keep the first result, or make a new task
}

awaitable<tcp::resolver::results_type> good_resolve(tcp::resolver &names, int port) {
  return names.async_resolve("host", std::to_string(port), use_awaitable);
}

awaitable<int> as_operation(asio::any_io_executor on) {
  return asio::async_initiate<const asio::use_awaitable_t<>,
                              void(std::exception_ptr, int)>(
      [on](auto done) { co_spawn(on, work(1), std::move(done)); }, use_awaitable);
}
awaitable<void> good_one_operation_at_a_time(asio::any_io_executor on) {
  for (;;)
    co_await as_operation(on);
}

awaitable<void> good_yield_in_a_poll(asio::thread_pool &pool, std::atomic<bool> &ready) {
  while (!ready)
    co_await asio::post(pool.get_executor(), use_awaitable);
}

void bad_timer_that_nobody_awaits(steady_timer &pause) {
  pause.async_wait(asio::use_future);
  // CHECK: :[[@LINE-1]]:9: warning: the result of 'async_wait' is never awaited, so the code after it doesn't wait [async-discarded-task]
  // CHECK: :[[@LINE-2]]:9: note: await it with 'co_await', or spawn it
}

struct Session {
  tcp::socket peer;
  bool padded = false;
  awaitable<void> send(std::string text) {
    co_await asio::async_write(peer, asio::buffer(text), asio::as_tuple(use_awaitable));
  }
  awaitable<void> bad_test_before_the_join() {
    if (!padded)
      co_await (send("pad") && send("data"));
      // CHECK: :[[@LINE-1]]:29: warning: two writes can be in flight on 'peer' at once, so their bytes interleave [async-concurrent-io]
      // CHECK: :[[@LINE-2]]:17: note: through this call of 'send'
      // CHECK: :[[@LINE-7]]:14: note: one write is here
      // CHECK: :[[@LINE-4]]:32: note: through this call of 'send'
      // CHECK: :[[@LINE-9]]:14: note: the other is here
      // CHECK: :[[@LINE-6]]:29: note: send through a queue that one task drains, or take an async lock for each message
    padded = true;
  }
};

// A queue of frames is no lock.
struct Mux {
  experimental::channel<void(error_code, std::string)> frames;
  std::map<int, int> streams;
  awaitable<void> reset(int id) {
    co_await frames.async_send({}, "reset", use_awaitable);
    streams.erase(id);
  }
  awaitable<int> bad_lookup(int id) {
    auto found = streams.find(id);
    co_await frames.async_send({}, "open", use_awaitable);
    co_await work(id);
    co_return found->second;
    // CHECK: :[[@LINE-1]]:15: remark: an iterator into 'streams' is used after a suspension, during which another task can invalidate it [async-invalidated-across-await]
    // CHECK: :[[@LINE-5]]:26: note: it is taken here
    // CHECK: :[[@LINE-5]]:5: note: the task suspends here
    // CHECK: :[[@LINE-10]]:13: note: 'reset' erases from it here
    // CHECK: :[[@LINE-5]]:15: note: copy what is needed before the await, or look it up again afterwards
  }
};

// The status of the first wait may be heeded, but the second has none of that.
struct Pipe : std::enable_shared_from_this<Pipe> {
  experimental::channel<void(error_code, int)> queue;
  int sent = 0;
  void start(asio::any_io_executor on) {
    co_spawn(on, [self = shared_from_this()] { return self->drain(); }, detached);
    co_spawn(on, drain(), detached);
  }
  awaitable<void> drain() {
    error_code error;
    const int item = co_await queue.async_receive(redirect_error(use_awaitable, error));
    if (error)
      co_return;
    co_await work(item);
    ++sent;
    // CHECK: :[[@LINE-1]]:5: remark: this work uses its object after a suspension, when the object may be gone [async-this-after-await]
    // CHECK: :[[@LINE-3]]:5: note: the work suspends here
    // CHECK: :[[@LINE-11]]:5: note: it starts here, and nothing joins it
    // CHECK: :[[@LINE-13]]:26: note: other work of this class guards the object here
    // CHECK: :[[@LINE-5]]:5: note: give this work such a pointer too, from the moment that it starts
  }
};

struct Race {
  explicit Race(asio::any_io_executor on) : signal(on) {
    signal.expires_at(steady_timer::time_point::max());
  }
  steady_timer signal;
};
awaitable<void> attempt(std::shared_ptr<Race> race) {
  co_await work(1);
  race->signal.cancel();
}
awaitable<void> good_timer_as_a_signal(asio::any_io_executor on) {
  auto race = std::make_shared<Race>(on);
  co_spawn(on, attempt(race), detached);
  co_await race->signal.async_wait(asio::as_tuple(use_awaitable));
}

struct Traced : awaitable<int> {};
Traced traced();
awaitable<void> bad_task_that_extends_the_librarys() {
  auto lookup = traced();
  co_await std::move(lookup);
  co_await std::move(lookup);
  // CHECK: :[[@LINE-1]]:3: warning: 'lookup' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

template <class Work> void start(asio::any_io_executor on, Work work) {
  co_spawn(on, std::move(work), detached);
}
struct Gossip : std::enable_shared_from_this<Gossip> {
  asio::any_io_executor on;
  std::map<int, int> peers;
  int heard = 0;
  void subscribe(std::function<void(int)>);

  void good_share_through_a_wrapper() {
    start(on, [self = shared_from_this()]() -> awaitable<void> {
      co_await work(1);
      ++self->heard;
    });
  }
  void bad_share_of_something_else(std::shared_ptr<int> peer) {
    auto read = [this, peer]() -> awaitable<void> {
      co_await work(*peer);
      ++heard;
      // CHECK: :[[@LINE-1]]:7: remark: this work uses its object after a suspension, when the object may be gone [async-this-after-await]
      // CHECK: :[[@LINE-3]]:7: note: the work suspends here
      // CHECK: :[[@LINE+4]]:5: note: it starts here, and nothing joins it
      // CHECK: :[[@LINE-12]]:23: note: other work of this class guards the object here
      // CHECK: :[[@LINE-5]]:7: note: give this work such a pointer too, from the moment that it starts
    };
    co_spawn(on, [peer, read] { return read(); }, detached);
  }
  void bad_handlers_of_one_function() {
    auto self = shared_from_this();
    subscribe([self](int id) { self->peers.erase(id); });
    start(on, [self]() -> awaitable<void> {
      auto found = self->peers.equal_range(1);
      co_await work(1);
      self->peers.erase(found.first);
      // CHECK: :[[@LINE-1]]:25: remark: an iterator into 'self.peers' is used after a suspension, during which another task can invalidate it [async-invalidated-across-await]
      // CHECK: :[[@LINE-4]]:32: note: it is taken here
      // CHECK: :[[@LINE-4]]:7: note: the task suspends here
      // CHECK: :[[@LINE-8]]:44: note: a lambda erases from it here
      // CHECK: :[[@LINE-5]]:25: note: copy what is needed before the await, or look it up again afterwards
    });
  }
};
