// RUN: %check_lint %s -- -I %S/Inputs

#include <seastar.h>
using namespace seastar;
using namespace std::chrono_literals;

future<> flush();

class log {
  semaphore _writing;
  shared_mutex _mutex;

  future<> roll() {
    return with_semaphore(_writing, 1, [] { return flush(); });
  }

public:
  log() : _writing(1) {}

  future<> bad_append() {
    auto units = co_await get_units(_writing, 1);
    co_await roll();
    // CHECK: :[[@LINE-1]]:14: warning: this task waits for '_writing', which it already holds [async-deadlock]
    // CHECK: :[[@LINE-3]]:27: note: '_writing' is taken here
    // CHECK: :[[@LINE-3]]:14: note: release it first, or call a form of the work that leaves the lock to its caller
  }
  future<> bad_bare() {
    co_await _mutex.lock();
    co_await with_lock(_mutex, [] { return flush(); });
    // CHECK: :[[@LINE-1]]:14: warning: this task waits for '_mutex', which it already holds [async-deadlock]
    // CHECK: :[[@LINE-3]]:21: note: '_mutex' is taken here
    // CHECK: :[[@LINE-3]]:14: note: release it first, or call a form of the work that leaves the lock to its caller
  }
  future<> good(lowres_clock::time_point limit) {
    co_await roll();
    co_await _mutex.lock();
    _mutex.unlock();
    co_await _mutex.lock_shared();
    co_await _mutex.lock_shared();
    auto units = co_await get_units(_writing, 1);
    auto more = co_await get_units(_writing, 1, limit);
  }
};

class ticker {
  gate _gate;
  abort_source _abort;

  future<> tick() {
    for (;;)
      co_await sleep_abortable(1s, _abort);
  }

public:
  void start() {
    (void)with_gate(_gate, [this] { return tick(); });
  }
  future<> bad_stop() {
    co_await _gate.close();
    // CHECK: :[[@LINE-1]]:5: warning: this waits for '_gate' before the cancellation that its work needs [async-deadlock]
    // CHECK: :[[@LINE-5]]:44: note: through this call of 'tick'
    // CHECK: :[[@LINE-12]]:5: note: this loop ends only through '_abort'
    // CHECK: :[[@LINE+2]]:12: note: that happens here, after the wait
    // CHECK: :[[@LINE-5]]:5: note: cancel first, and then wait
    _abort.request_abort();
  }
};

class good_watches_gate {
  gate _gate;
  abort_source _abort;

public:
  future<> tick() {
    auto hold = _gate.hold();
    while (!_abort.abort_requested() && !_gate.is_closed())
      co_await sleep(1s);
  }
  future<> stop() {
    co_await _gate.close();
    _abort.request_abort();
  }
};

future<> good_guard_unlocked(shared_mutex &mutex) {
  auto guard = co_await get_unique_lock(mutex);
  guard.unlock();
  co_await mutex.lock();
  {
    std::unique_lock adopted(mutex, std::adopt_lock);
  }
  co_await mutex.lock();
}

class service {
  gate _requests;

public:
  future<> stop() { co_await _requests.close(); }

  future<> bad_stops_under_its_holder() {
    const auto inside = _requests.hold();
    co_await stop();
    // CHECK: :[[@LINE-1]]:14: warning: this task waits for all the work in '_requests', of which it is a part [async-deadlock]
    // CHECK: :[[@LINE-6]]:21: note: it waits here
    // CHECK: :[[@LINE-4]]:35: note: it becomes a part here
    // CHECK: :[[@LINE-4]]:14: note: leave the group first, or ask its owner to do the wait
  }
  future<> bad_stops_inside() {
    return with_gate(_requests, [this] { return stop(); });
    // CHECK: :[[@LINE-1]]:49: warning: this task waits for all the work in '_requests', of which it is a part [async-deadlock]
    // CHECK: :[[@LINE-13]]:21: note: it waits here
    // CHECK: :[[@LINE-3]]:12: note: it becomes a part here
    // CHECK: :[[@LINE-4]]:49: note: leave the group first, or ask its owner to do the wait
  }
  future<> good_has_left() {
    {
      const auto inside = _requests.hold();
      co_await flush();
    }
    auto again = _requests.hold();
    again.release();
    const bool entered = _requests.try_enter();
    if (entered)
      _requests.leave();
    co_await with_gate(_requests, [] { return flush(); });
    co_await stop();
  }
  future<> good_leaves_the_wait_to_its_caller() {
    const auto inside = _requests.hold();
    return _requests.close();
  }
};
