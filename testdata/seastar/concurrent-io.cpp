// A call starts its task, and a continuation waits for the one before it.
// RUN: %check_lint %s -- -I %S/Inputs

#include <seastar.h>
#include <utility>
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
