// RUN: %check_lint %s -- -I %S/../seastar/Inputs

#include <memory>
#include <seastar.h>
#include <utility>
using namespace seastar;
using namespace std::chrono_literals;

using stream = output_stream<char>;
future<stream> open();
future<bool> prepare();
future<> hand_over(stream);
future<> finish(stream &out) { co_await out.close(); }

future<> bad_write_fails() {
  auto out = co_await open();
  co_await out.write("a");
  // CHECK: :[[@LINE-1]]:3: remark: an exception from here destroys 'out' without the awaited 'close' that it needs [async-skipped-close]
  // CHECK: :[[@LINE-3]]:8: note: 'out' is declared here
  // CHECK: :[[@LINE-3]]:3: note: catch the exception, await 'close' after the handler, and then throw it again
  co_await out.close();
}

future<> bad_early_return(stream out, bool empty) {
  if (empty)
    co_return;
    // CHECK: :[[@LINE-1]]:5: remark: 'out' is destroyed here without the awaited 'close' that it needs [async-skipped-close]
    // CHECK: :[[@LINE-4]]:34: note: 'out' is declared here
    // CHECK: :[[@LINE-3]]:5: note: await 'close' on this path too
  co_await out.close();
}

future<> good_after_handler() {
  auto out = co_await open();
  std::exception_ptr failure;
  try {
    co_await out.write("a");
  } catch (...) {
    failure = std::current_exception();
  }
  co_await finish(out);
  if (failure)
    std::rethrow_exception(failure);
}

future<> good_failure_as_value() {
  auto out = co_await open();
  auto prepared = co_await coroutine::as_future(prepare());
  co_await sleep(1s);
  co_await out.close();
  prepared.get();
}

future<> good_guard() {
  auto out = co_await open();
  deferred_close closing(out);
  co_await out.write("a");
}

future<stream> good_handed_on(bool returns) {
  auto out = co_await open();
  if (returns)
    co_return std::move(out);
  co_await hand_over(std::move(out));
  co_return co_await open();
}

class writer {
  stream _out;

public:
  future<> add();
  future<> end() { return _out.close(); }
};

future<> bad_owner() {
  writer out;
  co_await out.add();
  // CHECK: :[[@LINE-1]]:3: remark: an exception from here destroys 'out' without the awaited 'end' that it needs [async-skipped-close]
  // CHECK: :[[@LINE-3]]:10: note: 'out' is declared here
  // CHECK: :[[@LINE-3]]:3: note: catch the exception, await 'end' after the handler, and then throw it again
  co_await out.end();
}

future<> bad_gate() {
  gate pending;
  co_await prepare();
  (void)with_gate(pending, [] { return sleep(1s); });
  co_await prepare();
  // CHECK: :[[@LINE-1]]:3: remark: an exception from here destroys 'pending' without the awaited 'close' that it needs [async-skipped-close]
  // CHECK: :[[@LINE-5]]:8: note: 'pending' is declared here
  // CHECK: :[[@LINE-3]]:3: note: catch the exception, await 'close' after the handler, and then throw it again
  co_await pending.close();
}

future<> bad_only_on_success(input_stream<char> &in, stream &out) {
  return copy(in, out).then([&out] { return out.close(); });
  // CHECK: :[[@LINE-1]]:24: remark: a failure of the work before this continuation skips the close that 'out' needs [async-skipped-close]
  // CHECK: :[[@LINE-2]]:49: note: it is closed only here
  // CHECK: :[[@LINE-3]]:24: note: close it in a continuation that also runs on failure
}

future<> good_either_way(input_stream<char> &in, stream &out) {
  return copy(in, out).finally([&out] { return out.close(); });
}

class lister {
  bool _open = false;

public:
  ~lister() {
    if (_open)
      std::terminate();
  }
  future<bool> next();
  future<> stop() {
    _open = false;
    co_return;
  }
};

void bad_in_thread() {
  lister names;
  names.next().get();
  // CHECK: :[[@LINE-1]]:16: remark: an exception from here destroys 'names' without the awaited 'stop' that it needs [async-skipped-close]
  // CHECK: :[[@LINE-3]]:10: note: 'names' is declared here
  // CHECK: :[[@LINE-3]]:16: note: catch the exception, await 'stop' after the handler, and then throw it again
  names.stop().get();
}

class cursor {
  std::unique_ptr<lister> _names;

public:
  future<> good_end() {
    co_await _names->stop();
    _names = nullptr;
  }
  future<> bad_give_up() {
    co_await prepare();
    _names.reset();
    // CHECK: :[[@LINE-1]]:12: remark: '_names' is reset without the awaited 'stop' that its object needs [async-skipped-close]
    // CHECK: :[[@LINE-7]]:22: note: elsewhere it is closed first
    // CHECK: :[[@LINE-3]]:12: note: await 'stop' on this path too
  }
};

stream into_memory();
future<> good_left_to_its_maker() {
  auto out = into_memory();
  co_await out.write("a");
}

struct Connection {
  Connection();
  stream out;
  future<> close() { return out.close(); }
};
future<Connection> dial();
future<Connection> good_placeholder() {
  Connection made;
  made = co_await dial();
  co_return made;
}
