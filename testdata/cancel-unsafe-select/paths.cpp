// A loss counts only if the object is used again on a path where it was lost.
// RUN: %check_lint %s

#include "../Inputs/lib.h"
#include <cstdlib>
#include <memory>

using namespace lib;

char frame[64];
void log(const char *);
task<socket> dial();

task<> ok_index_leaves(socket &peer, event &stop) {
  for (;;)
    if ((co_await select(peer.read_exact(frame), stop.wait())).index() == 1)
      co_return;
}

task<> bad_index_leaves_on_the_wrong_branch(socket &peer, event &stop) {
  for (;;) {
    auto got = co_await select(peer.read_exact(frame), stop.wait());
    // CHECK: :[[@LINE-1]]:32: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:32: note: let it finish in a task of its own, or stop using the object when it loses
    if (got.index() == 0)
      co_return;
  }
}

task<> ok_index_in_a_named_flag(socket &peer, event &stop) {
  for (bool stopped = false; !stopped;) {
    auto got = co_await select(peer.read_exact(frame), stop.wait());
    stopped = got.index() != 0;
  }
}

task<> ok_switch_leaves_for_every_rival(socket &peer, event &stop) {
  enum Winner { Data, Stop, Idle };
  for (;;) {
    auto got = co_await select(peer.read_exact(frame), stop.wait(), sleep(9));
    switch (static_cast<Winner>(got.index())) {
    case Data:
      break;
    case Stop:
      co_return;
    case Idle:
      throw timed_out{};
    }
  }
}

task<> bad_break_only_leaves_the_switch(socket &peer, event &stop) {
  for (;;) {
    auto got = co_await select(peer.read_exact(frame), stop.wait());
    // CHECK: :[[@LINE-1]]:32: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:32: note: let it finish in a task of its own, or stop using the object when it loses
    switch (got.index()) {
    case 0:
      log("frame");
      break;
    case 1:
      break;
    }
  }
}

task<> bad_one_rival_of_two_carries_on(socket &peer, event &stop) {
  for (;;) {
    auto read = peer.read_exact(frame);
    auto got = co_await select(std::move(read), stop.wait(), sleep(9));
    // CHECK: :[[@LINE-1]]:32: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:32: note: let it finish in a task of its own, or stop using the object when it loses
    if (got.index() == 1)
      break;
  }
}

task<> ok_holds_alternative(socket &peer) {
  for (;;) {
    auto got = co_await select(peer.read_exact(frame), sleep(9));
    if (std::holds_alternative<unit>(got))
      break;
  }
}

task<> ok_get_if(socket &peer) {
  for (;;) {
    auto got = co_await select(peer.read_exact(frame), sleep(9));
    const std::size_t *size = std::get_if<std::size_t>(&got);
    if (size == nullptr)
      break;
  }
}

task<> bad_get_if_skips_the_round(socket &peer) {
  for (;;) {
    auto got = co_await select(peer.read_exact(frame), sleep(9));
    // CHECK: :[[@LINE-1]]:32: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:32: note: let it finish in a task of its own, or stop using the object when it loses
    if (!std::get_if<0>(&got))
      continue;
    log("frame");
  }
}

task<> ok_get_throws_for_the_rival(socket &peer) {
  for (;;)
    std::get<0>(co_await select(peer.read_exact(frame), sleep(9)));
}

task<> ok_value_throws_on_expiry(socket &peer) {
  for (;;)
    (co_await timeout(9, peer.read_exact(frame))).value();
}

template <class... Case> struct overloaded : Case... {
  using Case::operator()...;
};
template <class... Case> overloaded(Case...) -> overloaded<Case...>;

task<> ok_visit_returns_whether_to_go_on(socket &peer) {
  for (;;) {
    auto got = co_await select(peer.read_exact(frame), sleep(9));
    if (!std::visit(overloaded{[](std::size_t) { return true; },
                               [](unit) { return false; }},
                    got))
      break;
  }
}

task<> ok_visit_sets_a_flag(socket &peer) {
  bool open = true;
  while (open)
    std::visit(
        [&](auto winner) {
          if constexpr (std::is_same_v<decltype(winner), unit>)
            open = false;
        },
        co_await select(peer.read_exact(frame), sleep(9)));
}

task<> bad_visit_only_logs(socket &peer) {
  for (;;) {
    auto got = co_await select(peer.read_exact(frame), sleep(9));
    // CHECK: :[[@LINE-1]]:32: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:32: note: let it finish in a task of its own, or stop using the object when it loses
    std::visit(overloaded{[](std::size_t) {}, [](unit) { log("idle"); }}, got);
  }
}

task<> ok_empty_optional_ends_the_loop(channel<int> &jobs) {
  while (auto job = co_await timeout(9, jobs.receive()))
    log("job");
}

task<> ok_compared_with_nullopt(channel<int> &jobs) {
  for (;;)
    if (co_await timeout(9, jobs.receive()) == std::nullopt)
      co_return;
}

task<> bad_used_after_the_loop(channel<int> &jobs) {
  while (co_await timeout(9, jobs.receive()))
  // CHECK: :[[@LINE-1]]:30: warning: 'receive' can finish and still lose, which drops what it took from 'jobs' [async-cancel-unsafe-select]
  // CHECK: :[[@LINE+3]]:8: note: 'jobs' is used again here
  // CHECK: :[[@LINE-3]]:30: note: let it finish in a task of its own, or stop using the object when it loses
    log("job");
  jobs.try_receive();
}

task<> ok_timeout_caught_outside_the_loop(socket &peer) {
  try {
    for (;;)
      co_await timeout_or_throw(9, peer.read_exact(frame));
  } catch (const timed_out &) {
    log("idle");
  }
}

task<> bad_timeout_caught_inside_the_loop(socket &peer) {
  for (;;)
    try {
      co_await timeout_or_throw(9, peer.read_exact(frame));
      // CHECK: :[[@LINE-1]]:36: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
      // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
      // CHECK: :[[@LINE-3]]:36: note: let it finish in a task of its own, or stop using the object when it loses
    } catch (const timed_out &) {
      log("idle");
    }
}

task<> ok_only_another_exception_is_caught(socket &peer) {
  for (;;)
    try {
      co_await timeout_or_throw(9, peer.read_exact(frame));
    } catch (const io_error &) {
      log("retrying");
    }
}

task<> ok_timeout_handler_leaves_before_the_catch_all(socket &peer) {
  for (;;)
    try {
      co_await timeout_or_throw(9, peer.read_exact(frame));
    } catch (const timed_out &) {
      throw;
    } catch (...) {
      log("retrying");
    }
}

task<> ok_closed_and_the_loop_comes_round(socket &peer) {
  for (;;)
    if (!co_await timeout(9, peer.read_exact(frame)))
      peer.close();
}

task<> bad_another_socket_is_closed(socket &peer, socket &upstream) {
  for (;;)
    if (!co_await timeout(9, peer.read_exact(frame)))
    // CHECK: :[[@LINE-1]]:30: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:30: note: let it finish in a task of its own, or stop using the object when it loses
      upstream.close();
}

task<> ok_reconnects(socket &peer) {
  for (;;)
    if (!co_await timeout(9, peer.read_exact(frame)))
      peer = co_await dial();
}

task<> ok_pointer_is_replaced(std::unique_ptr<socket> peer) {
  for (;;)
    if (!co_await timeout(9, peer->read_exact(frame)))
      peer = std::make_unique<socket>(co_await dial());
}

task<> ok_new_socket_each_round(listener &server) {
  for (;;) {
    socket peer = co_await server.accept();
    co_await timeout(9, peer.read_exact(frame));
  }
}

task<> ok_another_peer_each_round(std::vector<socket> &peers) {
  for (socket &peer : peers)
    co_await timeout(9, peer.write_all(frame));
}

task<> ok_another_index_each_round(std::vector<socket> &peers) {
  for (std::size_t i = 0; i < peers.size(); ++i)
    co_await timeout(9, peers[i].write_all(frame));
}

task<> ok_error_reply_after_a_lost_read(socket &peer) {
  if (!co_await timeout(9, peer.read_exact(frame))) {
    co_await peer.write_all("408 request timeout");
    peer.close();
  }
}

task<> ok_process_ends(socket &peer) {
  for (;;)
    if (!co_await timeout(9, peer.read_exact(frame)))
      std::abort();
}

task<> bad_fatal_only_after_three_strikes(socket &peer) {
  for (int strikes = 0; strikes < 3;)
    if (!co_await timeout(9, peer.read_exact(frame)))
    // CHECK: :[[@LINE-1]]:30: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:30: note: let it finish in a task of its own, or stop using the object when it loses
      ++strikes;
}

task<> ok_loop_that_runs_once(socket &peer) {
  do
    co_await timeout(9, peer.read_exact(frame));
  while (false);
}

task<> bad_goto_retries(socket &peer) {
again:
  if (!co_await timeout(9, peer.read_exact(frame)))
  // CHECK: :[[@LINE-1]]:28: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
  // CHECK: :[[@LINE+2]]:5: note: this loop comes round again
  // CHECK: :[[@LINE-3]]:28: note: let it finish in a task of its own, or stop using the object when it loses
    goto again;
}

task<> ok_goto_leaves(socket &peer) {
  for (;;)
    if (!co_await timeout(9, peer.read_exact(frame)))
      goto done;
done:
  peer.close();
}

void hand_over(socket &);
task<> bad_hidden_function_uses_it(socket &peer) {
  if (!co_await timeout(9, peer.read_exact(frame)))
  // CHECK: :[[@LINE-1]]:28: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
  // CHECK: :[[@LINE+2]]:5: note: 'peer' is used again here
  // CHECK: :[[@LINE-3]]:28: note: let it finish in a task of its own, or stop using the object when it loses
    hand_over(peer);
}

void hang_up(socket &peer) { peer.close(); }
task<> ok_helper_closes(socket &peer) {
  for (;;)
    if (!co_await timeout(9, peer.read_exact(frame)))
      hang_up(peer);
}

void require(bool condition) {
  if (!condition)
    throw timed_out{};
}
task<> ok_helper_throws(socket &peer) {
  for (;;)
    require((co_await timeout(9, peer.read_exact(frame))).has_value());
}

template <class Outcome> bool expired(const Outcome &got) {
  return got.index() == 1;
}
task<> ok_helper_names_the_winner(socket &peer) {
  for (;;)
    if (expired(co_await select(peer.read_exact(frame), sleep(9))))
      co_return;
}

task<bool> try_read(socket &peer) {
  co_return (co_await timeout(9, peer.read_exact(frame))).has_value();
}
task<> bad_caller_supplies_the_loop(socket &peer) {
  for (;;)
    if (!co_await try_read(peer))
    // CHECK: :[[@LINE-1]]:19: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-6]]:39: note: 'read_exact' is the step that loses
    // CHECK: :[[@LINE-7]]:23: note: it is raced here
    // CHECK: :[[@LINE-5]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-5]]:19: note: let it finish in a task of its own, or stop using the object when it loses
      log("idle");
}

task<> ok_caller_leaves(socket &peer) {
  while (co_await try_read(peer))
    log("frame");
}

template <class T> task<std::optional<T>> with_deadline(task<T> work) {
  auto got = co_await select(std::move(work), sleep(9));
  if (got.index() == 1)
    co_return std::nullopt;
  co_return std::get<0>(got);
}
task<> bad_caller_supplies_the_operand(socket &peer) {
  for (;;)
    co_await with_deadline(peer.read_exact(frame));
    // CHECK: :[[@LINE-1]]:28: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-2]]:14: note: through this call of 'with_deadline'
    // CHECK: :[[@LINE-10]]:23: note: it is raced here
    // CHECK: :[[@LINE-5]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-5]]:28: note: let it finish in a task of its own, or stop using the object when it loses
}

task<> ok_caller_of_a_template_leaves(socket &peer) {
  while (co_await with_deadline(peer.read_exact(frame)))
    log("frame");
}

auto timed_read(socket &peer) { return timeout(9, peer.read_exact(frame)); }
task<> bad_race_made_by_a_plain_function(socket &peer) {
  for (;;)
    co_await timed_read(peer);
    // CHECK: :[[@LINE-1]]:14: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-5]]:56: note: 'read_exact' is the step that loses
    // CHECK: :[[@LINE-6]]:40: note: it is raced here
    // CHECK: :[[@LINE-5]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-5]]:14: note: let it finish in a task of its own, or stop using the object when it loses
}

task<> bad_reported_in_the_callee_only(socket &peer) {
  while (!co_await timeout(9, peer.read_exact(frame)))
  // CHECK: :[[@LINE-1]]:31: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
  // CHECK: :[[@LINE-2]]:3: note: this loop comes round again
  // CHECK: :[[@LINE-3]]:31: note: let it finish in a task of its own, or stop using the object when it loses
    log("idle");
}
task<> calls_the_callee(socket &peer) {
  for (;;)
    co_await bad_reported_in_the_callee_only(peer);
}

task<> bad_through_adapters(socket &peer) {
  for (;;)
    co_await timeout(9, attempt(on(1, peer.read_exact(frame))));
    // CHECK: :[[@LINE-1]]:25: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:25: note: let it finish in a task of its own, or stop using the object when it loses
}

task<> bad_nested_race(socket &peer, event &stop) {
  for (;;) {
    auto read = timeout_or_throw(9, peer.read_exact(frame));
    co_await select(std::move(read), stop.wait());
    // CHECK: :[[@LINE-1]]:21: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:21: note: let it finish in a task of its own, or stop using the object when it loses
  }
}

task<> bad_repeated_lambda(socket &peer) {
  co_await forever([&]() -> task<> {
    co_await timeout(9, peer.read_exact(frame));
    // CHECK: :[[@LINE-1]]:25: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:12: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:25: note: let it finish in a task of its own, or stop using the object when it loses
  });
}

task<> bad_lambda_as_operand(socket &peer) {
  auto read = [&]() -> task<> { co_await peer.read_exact(frame); };
  for (;;)
    co_await timeout(9, read());
    // CHECK: :[[@LINE-1]]:25: warning: 'read' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-4]]:47: note: 'read_exact' is the step that loses
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:25: note: let it finish in a task of its own, or stop using the object when it loses
}

struct ReadFrame {
  task<std::size_t> operator()(socket &peer) const {
    return peer.read_exact(frame);
  }
};
task<> bad_function_object_as_operand(std::shared_ptr<socket> peer) {
  for (;;)
    co_await timeout(9, ReadFrame{}(*peer));
    // CHECK: :[[@LINE-1]]:25: warning: this operand can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-7]]:17: note: 'read_exact' is the step that loses
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:25: note: let it finish in a task of its own, or stop using the object when it loses
}

generator<int> bad_in_a_generator(channel<int> &jobs) {
  for (;;)
    co_yield (co_await timeout(9, jobs.receive())).value_or(-1);
    // CHECK: :[[@LINE-1]]:35: warning: 'receive' can finish and still lose, which drops what it took from 'jobs' [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:35: note: let it finish in a task of its own, or stop using the object when it loses
}

template <class Stream> task<> bad_once_for_all_instantiations(Stream &peer) {
  for (;;)
    co_await timeout(9, peer.read_exact(frame));
    // CHECK: :[[@LINE-1]]:25: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:25: note: in 'bad_once_for_all_instantiations<lib::socket>'
    // CHECK: :[[@LINE-4]]:25: note: let it finish in a task of its own, or stop using the object when it loses
}
struct secure_socket : socket {};
template task<> bad_once_for_all_instantiations(socket &);
template task<> bad_once_for_all_instantiations(secure_socket &);

template <class T> task<> bad_uninstantiated(socket &peer, T) {
  for (;;)
    co_await timeout(9, peer.read_exact(frame));
    // CHECK: :[[@LINE-1]]:25: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:25: note: let it finish in a task of its own, or stop using the object when it loses
}

template <class Stream> task<> ok_uninstantiated_with_unknown_stream(Stream &s) {
  for (;;)
    co_await timeout(9, s.read_exact(frame));
}

class Session {
public:
  task<> ok_member_flag_ends_the_loop() {
    while (running)
      if (!co_await timeout(9, peer.read_exact(frame)))
        running = false;
  }

  task<> ok_member_function_changes_the_state() {
    while (state != State::Closing)
      if (!co_await timeout(9, peer.read_exact(frame)))
        begin_closing();
  }

  task<> ok_hidden_member_and_return() {
    for (;;)
      if (!co_await timeout(9, peer.read_exact(frame))) {
        report_timeout();
        co_return;
      }
  }

  task<> bad_member_socket() {
    while (running)
      if (!co_await timeout(9, peer.read_exact(frame)))
      // CHECK: :[[@LINE-1]]:32: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
      // CHECK: :[[@LINE-3]]:5: note: this loop comes round again
      // CHECK: :[[@LINE-3]]:32: note: let it finish in a task of its own, or stop using the object when it loses
        ++idle_rounds;
  }

private:
  enum class State { Open, Closing };
  void begin_closing() { state = State::Closing; }
  void report_timeout();
  socket peer;
  State state = State::Open;
  bool running = true;
  int idle_rounds = 0;
};

struct Link {
  ~Link();
  AWAITLINT_OPERATION(grade: partial, direction: write) task<> send_all(int);
};
task<> good_only_destroyed_after_the_loss() {
  Link link;
  co_await timeout(9, link.send_all(1));
}
