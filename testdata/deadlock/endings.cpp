// A wait for an end that only the waiter can bring about.
// RUN: %check_lint %s

#include "../Inputs/rt.h"

Task<> flush();

Task<> beat(rt::CancellationToken stop) {
  while (!stop.is_cancelled())
    co_await rt::sleep(1s);
}
Task<> beat_thrice(rt::CancellationToken stop) {
  for (int round = 0; round != 3 && !stop.is_cancelled(); ++round)
    co_await rt::sleep(1s);
}

Task<> bad_join_first() {
  rt::CancellationToken stop;
  auto beating = rt::spawn(beat(stop));
  co_await beating;
  // CHECK: :[[@LINE-1]]:3: warning: this waits for 'beating' before the cancellation that its work needs [async-deadlock]
  // CHECK: :[[@LINE-3]]:28: note: through this call of 'beat'
  // CHECK: :[[@LINE-14]]:3: note: this loop ends only through 'stop'
  // CHECK: :[[@LINE+2]]:8: note: that happens here, after the wait
  // CHECK: :[[@LINE-5]]:3: note: cancel first, and then wait
  stop.cancel();
}
Task<> good_cancel_first() {
  rt::CancellationToken stop;
  auto beating = rt::spawn(beat(stop));
  stop.cancel();
  co_await beating;
}
Task<> good_work_that_ends() {
  rt::CancellationToken stop;
  auto beating = rt::spawn(beat_thrice(stop));
  co_await beating;
  stop.cancel();
}

class Poller {
  rt::JoinSet<> tasks;
  bool stopping = false;

  Task<> poll() {
    while (!stopping)
      co_await rt::sleep(1s);
  }

public:
  void start() { tasks.spawn(poll()); }
  Task<> bad_stop() {
    while (co_await tasks.join_next()) {
    // CHECK: :[[@LINE-1]]:12: warning: this waits for 'tasks' before the cancellation that its work needs [async-deadlock]
    // CHECK: :[[@LINE-4]]:30: note: through this call of 'poll'
    // CHECK: :[[@LINE-10]]:5: note: this loop ends only through 'stopping'
    // CHECK: :[[@LINE+3]]:5: note: that happens here, after the wait
    // CHECK: :[[@LINE-5]]:12: note: cancel first, and then wait
    }
    stopping = true;
  }
};

Task<> tick() {
  for (;;)
    co_await rt::sleep(1s);
}
Task<> bad_abort_after_join() {
  auto ticking = rt::spawn(tick());
  co_await ticking;
  // CHECK: :[[@LINE-1]]:3: warning: this waits for 'ticking' before the cancellation that its work needs [async-deadlock]
  // CHECK: :[[@LINE-3]]:28: note: through this call of 'tick'
  // CHECK: :[[@LINE-8]]:3: note: this loop ends only through 'ticking'
  // CHECK: :[[@LINE+2]]:11: note: that happens here, after the wait
  // CHECK: :[[@LINE-5]]:3: note: cancel first, and then wait
  ticking.abort();
}

Task<> produce(rt::mpsc::Sender<int>);

Task<> bad_keeps_sender() {
  auto [sender, receiver] = rt::mpsc::channel<int>(1);
  rt::AbortOnDrop producer(rt::spawn(produce(sender)));
  while (const auto item = co_await receiver.recv())
  // CHECK: :[[@LINE-1]]:46: warning: this loop receives until the channel closes, which it can't while this task keeps a sender [async-deadlock]
  // CHECK: :[[@LINE-4]]:52: note: the sender is made here
  // CHECK: :[[@LINE-3]]:46: note: close the sender before the loop, or move it into the last task that needs it
    co_await flush();
}
Task<> good_moves_sender() {
  auto [sender, receiver] = rt::mpsc::channel<int>(1);
  rt::AbortOnDrop producer(rt::spawn(produce(std::move(sender))));
  while (const auto item = co_await receiver.recv())
    co_await flush();
}
Task<> good_other_way_out() {
  auto [sender, receiver] = rt::mpsc::channel<int>(1);
  rt::AbortOnDrop producer(rt::spawn(produce(sender)));
  while (const auto item = co_await receiver.recv())
    if (*item == 0)
      break;
}
