// A call starts its task, and a continuation waits for the one before it.
// RUN: %check_lint %s -- -I %S/Inputs

#include <seastar.h>
#include <utility>
#include <vector>
using namespace seastar;

class link {
  output_stream<char> _out;
  future<> _last;

  future<> send(const char *text) {
    co_await _out.write("head");
    co_await _out.write(text);
  }
  future<> queue(const char *text, promise<> &done) {
    return std::exchange(_last, done.get_future()).then([this, text] { return send(text); });
  }

public:
  future<> bad_both() {
    co_await when_all(send("data"), send("pong"));
    // CHECK: :[[@LINE-1]]:14: warning: two writes can be in flight on '_out' at once, so their bytes interleave [async-concurrent-io]
    // CHECK: :[[@LINE-2]]:23: note: through this call of 'send'
    // CHECK: :[[@LINE-12]]:19: note: one write is here
    // CHECK: :[[@LINE-4]]:37: note: through this call of 'send'
    // CHECK: :[[@LINE-14]]:19: note: the other is here
    // CHECK: :[[@LINE-6]]:14: note: send through a queue that one task drains, or take an async lock for each message
    // CHECK: :[[@LINE-7]]:37: warning: two writes can be in flight on '_out' at once, so their bytes interleave [async-concurrent-io]
    // CHECK: :[[@LINE-8]]:23: note: through this call of 'send'
    // CHECK: :[[@LINE-18]]:19: note: one write is here
    // CHECK: :[[@LINE-19]]:19: note: the other is here
    // CHECK: :[[@LINE-11]]:37: note: send through a queue that one task drains, or take an async lock for each message
  }
  future<> good_chain() {
    return send("data").then([this] { return send("pong"); });
  }
  future<> good_queue(promise<> &first, promise<> &second) {
    co_await when_all(queue("data", first), queue("pong", second));
  }
};

class fan_out {
  output_stream<char> _out;
  std::vector<int> _ids;
  std::vector<output_stream<char>> _peers;
  semaphore _turn{1};

public:
  future<> bad_one_stream() {
    co_await parallel_for_each(_ids, [this](int) -> future<> {
    // CHECK: :[[@LINE-1]]:14: warning: two writes can be in flight on '_out' at once, so their bytes interleave [async-concurrent-io]
    // CHECK: :[[@LINE+3]]:21: note: one write is here
    // CHECK: :[[@LINE+2]]:21: note: the other is here
    // CHECK: :[[@LINE-4]]:14: note: send through a queue that one task drains, or take an async lock for each message
      co_await _out.write("event");
    });
  }
  future<> bad_with_a_limit() {
    return max_concurrent_for_each(_ids, 4, [this](int) { return _out.write("event"); });
    // CHECK: :[[@LINE-1]]:12: warning: two writes can be in flight on '_out' at once, so their bytes interleave [async-concurrent-io]
    // CHECK: :[[@LINE-2]]:71: note: one write is here
    // CHECK: :[[@LINE-3]]:71: note: the other is here
    // CHECK: :[[@LINE-4]]:12: note: send through a queue that one task drains, or take an async lock for each message
  }
  future<> good_own_streams() {
    co_await parallel_for_each(_peers, [](output_stream<char> &peer) { return peer.write("event"); });
    co_await parallel_for_each(_ids, [this](int id) { return _peers[id].write("event"); });
  }
  future<> good_in_turn() {
    co_await parallel_for_each(_ids, [this](int) -> future<> {
      const auto held = co_await get_units(_turn, 1);
      co_await _out.write("event");
    });
  }
  future<> good_limit_of_one() {
    return max_concurrent_for_each(_ids, 1, [this](int) { return _out.write("event"); });
  }
  future<> good_one_by_one() {
    return do_for_each(_ids, [this](int) { return _out.write("event"); });
  }
};
