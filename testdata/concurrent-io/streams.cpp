// RUN: %check_lint %s --checks=async-concurrent-io

#include "../Inputs/rt.h"
#include <deque>

struct Link {
  rt::Reader in;
  rt::Writer out, log;
  rt::Mutex turn;
  std::deque<std::string> queue;
  bool writing = false;

  Task<> send(std::string text) { co_await out.write_all(text); }
  Task<> send_in_turn(std::string text) {
    const auto guard = co_await turn.lock();
    co_await out.write_all(text);
  }
  Task<> receive() {
    char byte[1];
    co_await in.read_some(byte);
  }
  Task<> drain() {
    for (; !queue.empty(); queue.pop_front())
      co_await out.write_all(queue.front());
    writing = false;
  }
  void post(std::string text) {
    queue.push_back(text);
    if (writing)
      return;
    writing = true;
    rt::spawn(drain());
  }

  Task<> bad_join() {
    co_await rt::join(send("a"), send("b"));
    // CHECK: :[[@LINE-1]]:14: warning: two writes can be in flight on 'out' at once, so their bytes interleave [async-concurrent-io]
    // CHECK: :[[@LINE-2]]:23: note: through this call of 'send'
    // CHECK: :[[@LINE-26]]:48: note: one write is here
    // CHECK: :[[@LINE-4]]:34: note: through this call of 'send'
    // CHECK: :[[@LINE-28]]:48: note: the other is here
    // CHECK: :[[@LINE-6]]:14: note: send through a queue that one task drains, or take an async lock for each message
  }
  Task<> bad_race_of_reads() {
    co_await rt::select(receive(), receive());
    // CHECK: :[[@LINE-1]]:14: warning: two reads can be in flight on 'in' at once, so each gets a part of the input [async-concurrent-io]
    // CHECK: :[[@LINE-2]]:25: note: through this call of 'receive'
    // CHECK: :[[@LINE-28]]:17: note: one read is here
    // CHECK: :[[@LINE-4]]:36: note: through this call of 'receive'
    // CHECK: :[[@LINE-30]]:17: note: the other is here
    // CHECK: :[[@LINE-6]]:14: note: let one task do them all, one after the other
  }
  Task<> bad_spawn_beside_own_write() {
    rt::spawn(send("ping"));
    // CHECK: :[[@LINE-1]]:5: warning: two writes can be in flight on 'out' at once, so their bytes interleave [async-concurrent-io]
    // CHECK: :[[@LINE-2]]:15: note: through this call of 'send'
    // CHECK: :[[@LINE-44]]:48: note: one write is here
    // CHECK: :[[@LINE+3]]:14: note: through this call of 'send'
    // CHECK: :[[@LINE-46]]:48: note: the other is here
    // CHECK: :[[@LINE-6]]:5: note: send through a queue that one task drains, or take an async lock for each message
    co_await send("reply");
  }
  Task<> bad_spawn_in_loop() {
    for (;;) {
      co_await receive();
      rt::spawn(send("reply"));
      // CHECK: :[[@LINE-1]]:7: warning: two writes can be in flight on 'out' at once, so their bytes interleave [async-concurrent-io]
      // CHECK: :[[@LINE-2]]:17: note: through this call of 'send'
      // CHECK: :[[@LINE-56]]:48: note: one write is here
      // CHECK: :[[@LINE-57]]:48: note: the other is here
      // CHECK: :[[@LINE-5]]:7: note: send through a queue that one task drains, or take an async lock for each message
    }
  }

  Task<> good_joins() {
    co_await rt::join(send("a"), receive(), log.write_all("b"));
    co_await rt::join(send_in_turn("a"), send_in_turn("b"));
  }
  Task<> good_joined_first() {
    auto first = rt::spawn(send("a"));
    co_await first;
    co_await send("b");
  }
  Task<> good_one_drainer() {
    for (;;) {
      co_await receive();
      post("reply");
    }
  }
};

Task<> greet(rt::Writer out) { co_await out.write_all("hello"); }
Task<rt::Writer> next_client();

Task<> good_stream_for_each_task() {
  for (;;)
    rt::spawn(greet(co_await next_client()));
}
