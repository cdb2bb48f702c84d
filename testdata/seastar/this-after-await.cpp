// A gate is its class's habit, and a continuation runs after a suspension.
// RUN: %check_lint %s -- -I %S/Inputs

#include <memory>
#include <seastar.h>
using namespace seastar;

future<> flush();

class table {
  gate _gate;
  int _rows = 0;

  future<> good_helper() {
    co_await flush();
    ++_rows;
  }

public:
  future<> stop() { co_await _gate.close(); }
  future<> insert() {
    auto hold = _gate.hold();
    co_await good_helper();
  }
  future<> erase() {
    return with_gate(_gate, [this] { return good_helper(); });
  }
  void bad_in_background() {
    (void)flush().then([this] {
      ++_rows;
      // CHECK: :[[@LINE-1]]:7: remark: this work uses its object after a suspension, when the object may be gone [async-this-after-await]
      // CHECK: :[[@LINE-3]]:19: note: it starts here, and nothing joins it
      // CHECK: :[[@LINE-7]]:12: note: other work of this class is inside '_gate'
      // CHECK: :[[@LINE-14]]:36: note: only that work is waited for here
      // CHECK: :[[@LINE-5]]:7: note: enter '_gate' before the first await
    });
  }
  future<> bad_truncate() {
    co_await flush();
    _rows = 0;
    // CHECK: :[[@LINE-1]]:5: remark: this work uses its object after a suspension, when the object may be gone [async-this-after-await]
    // CHECK: :[[@LINE-3]]:5: note: the work suspends here
    // CHECK: :[[@LINE-17]]:12: note: other work of this class is inside '_gate'
    // CHECK: :[[@LINE-24]]:36: note: only that work is waited for here
    // CHECK: :[[@LINE-5]]:5: note: enter '_gate' before the first await
  }
};

// Its gate is for background work, and its callers keep it alive.
class good_service {
  gate _gate;
  int _calls = 0;

public:
  future<> stop() { return _gate.close(); }
  future<> kick() {
    (void)with_gate(_gate, [] { return flush(); });
    return make_ready_future<>();
  }
  future<> call() {
    co_await flush();
    ++_calls;
  }
};

class sender {
  int _sent = 0;

public:
  void bad_send() {
    (void)flush().then([this] {
      ++_sent;
      // CHECK: :[[@LINE-1]]:7: remark: this work uses its object after a suspension, when the object may be gone [async-this-after-await]
      // CHECK: :[[@LINE-3]]:19: note: it starts here, and nothing joins it
      // CHECK: :[[@LINE+11]]:19: note: its owner lets go of it here
      // CHECK: :[[@LINE-4]]:7: note: give the work a share or a weak pointer, or have the owner cancel and join it first
    });
  }
  future<> good_send() {
    return flush().then([this] { ++_sent; });
  }
};

struct pool {
  std::unique_ptr<sender> _sender;
  void shrink() { _sender = nullptr; }
};

struct meter {
  void add();
};

class worker {
  gate _gate;
  std::unique_ptr<meter> _meter, _spare;

public:
  future<> work() {
    auto hold = _gate.hold();
    _spare->add();
    co_await flush();
    _meter->add();
  }
  future<> stop() {
    _spare.reset();
    _meter.reset();
    // CHECK: :[[@LINE-1]]:12: remark: '_meter' is emptied while the work in '_gate' can still use it [async-this-after-await]
    // CHECK: :[[@LINE-6]]:5: note: that work uses it here, after a suspension
    // CHECK: :[[@LINE+2]]:5: note: the work is waited for only here
    // CHECK: :[[@LINE-4]]:12: note: wait for '_gate' first
    co_await _gate.close();
  }
};

// A semaphore lets its owner wait for the work, as a gate does.
class Rounds {
  seastar::gate messages;
  seastar::semaphore running{1};
  int count = 0;

public:
  void send() {
    (void)seastar::with_gate(messages, [] { return seastar::sleep(std::chrono::seconds(1)); });
  }
  void good_round() {
    (void)seastar::with_semaphore(running, 1, [this] {
      return seastar::sleep(std::chrono::seconds(1)).then([this] { ++count; });
    });
  }
  seastar::future<> stop() {
    co_await messages.close();
    co_await running.wait();
  }
};
