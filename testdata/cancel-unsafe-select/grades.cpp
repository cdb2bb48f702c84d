// What losing costs, for each grade of operand and each kind of combinator.
// RUN: %check_lint %s

#include "../Inputs/lib.h"
#include <deque>

using namespace lib;

void handle(std::span<const char>);
void handle(int);
char frame[64];

task<> ok_stateless_operands(socket &peer, event &changed) {
  for (;;)
    co_await select(peer.readable(), changed.wait(), sleep(100));
}

task<> bad_receive_against_a_tick(channel<int> &jobs) {
  for (;;) {
    auto got = co_await select(jobs.receive(), sleep(100));
    // CHECK: :[[@LINE-1]]:32: warning: 'receive' can finish and still lose, which drops what it took from 'jobs' [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:32: note: let it finish in a task of its own, or stop using the object when it loses
    if (got.index() == 0)
      handle(std::get<0>(got));
  }
}

task<> bad_each_losing_operand(channel<int> &orders, channel<int> &quotes) {
  for (;;) {
    co_await select(orders.receive(),
                    quotes.receive());
    // CHECK: :[[@LINE-2]]:21: warning: 'receive' can finish and still lose, which drops what it took from 'orders' [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:21: note: let it finish in a task of its own, or stop using the object when it loses
    // CHECK: :[[@LINE-4]]:21: warning: 'receive' can finish and still lose, which drops what it took from 'quotes' [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-7]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-6]]:21: note: let it finish in a task of its own, or stop using the object when it loses
  }
}

task<> bad_accept_against_a_reload(listener &server, event &reload) {
  for (;;)
    co_await select(server.accept(), reload.wait());
    // CHECK: :[[@LINE-1]]:21: warning: 'accept' can finish and still lose, which drops what it took from 'server' [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:21: note: let it finish in a task of its own, or stop using the object when it loses
}

task<> bad_send_retried(channel<int> &out) {
  while (!co_await timeout(100, out.send(1))) {
  // CHECK: :[[@LINE-1]]:33: warning: 'send' can finish and still lose, so that the program goes on without knowing what it sent to 'out' [async-cancel-unsafe-select]
  // CHECK: :[[@LINE-2]]:3: note: this loop comes round again
  // CHECK: :[[@LINE-3]]:33: note: let it finish in a task of its own, or stop using the object when it loses
  }
}

task<> ok_finished_receive_cannot_lose(channel<int> &jobs) {
  for (;;)
    co_await first(jobs.receive(), sleep(100));
}

task<> bad_partial_read_destroyed(socket &peer) {
  for (;;)
    co_await first(peer.read_exact(frame), sleep(100));
    // CHECK: :[[@LINE-1]]:20: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:20: note: let it finish in a task of its own, or stop using the object when it loses
}

task<> bad_partial_write_then_another(socket &peer) {
  if (!co_await timeout(100, peer.write_all(frame)))
  // CHECK: :[[@LINE-1]]:30: warning: 'write_all' can be cancelled halfway, and 'peer' is then used again with only a part sent [async-cancel-unsafe-select]
  // CHECK: :[[@LINE+2]]:19: note: 'peer' is used again here
  // CHECK: :[[@LINE-3]]:30: note: let it finish in a task of its own, or stop using the object when it loses
    co_await peer.write_all("too slow");
}

task<> ok_progress_is_returned_and_read(socket &peer) {
  std::span<char> rest = frame;
  while (!rest.empty())
    rest = rest.subspan(co_await timeout_no_discard(9, peer.read_exact(rest)));
}

task<> bad_progress_is_returned_and_ignored(socket &peer) {
  for (;;)
    co_await timeout_no_discard(100, peer.read_exact(frame));
    // CHECK: :[[@LINE-1]]:38: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:38: note: let it finish in a task of its own, or stop using the object when it loses
}

task<> bad_poisoning_read(websocket &peer) {
  for (;;)
    if (!co_await within(100, peer.read()))
    // CHECK: :[[@LINE-1]]:31: warning: cancelling 'read' ruins 'peer', which is then used again [async-cancel-unsafe-select]
    // CHECK: :[[@LINE+2]]:21: note: 'peer' is used again here
    // CHECK: :[[@LINE-3]]:31: note: let it finish in a task of its own, or stop using the object when it loses
      co_await peer.ping();
}

task<> bad_poisoning_even_if_results_are_kept(websocket &peer) {
  for (;;)
    handle(co_await timeout_no_discard(100, peer.read()));
    // CHECK: :[[@LINE-1]]:45: warning: cancelling 'read' ruins 'peer', which is then used again [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:45: note: let it finish in a task of its own, or stop using the object when it loses
}

task<> bad_cancelled_generator(generator<int> rows) {
  for (;;)
    co_await timeout(100, rows.next());
    // CHECK: :[[@LINE-1]]:27: warning: cancelling 'next' ruins 'rows', which is then used again [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:27: note: let it finish in a task of its own, or stop using the object when it loses
}

task<> ok_buffer_outlives_the_loop(socket &peer) {
  std::string line;
  for (;;)
    if (auto size = co_await timeout(100, peer.read_until(line, '\n')))
      line.erase(0, *size);
}

task<> ok_buffer_cleared_only_after_a_win(socket &peer) {
  std::string line;
  for (;;) {
    if (!co_await timeout(100, peer.read_until(line, '\n')))
      continue;
    handle(line);
    line.clear();
  }
}

task<> bad_buffer_dies_with_the_round(socket &peer) {
  for (;;) {
    std::string line;
    co_await timeout(100, peer.read_until(line, '\n'));
    // CHECK: :[[@LINE-1]]:27: warning: 'read_until' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-2]]:27: note: its buffer keeps that part, but is emptied or destroyed before the next use
    // CHECK: :[[@LINE-5]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:27: note: keep the buffer and any parser as they are, and read only what is still missing
  }
}

task<> bad_buffer_cleared_each_round(socket &peer) {
  std::string line;
  for (;;) {
    line.clear();
    co_await timeout(100, peer.read_until(line, '\n'));
    // CHECK: :[[@LINE-1]]:27: warning: 'read_until' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-2]]:27: note: its buffer keeps that part, but is emptied or destroyed before the next use
    // CHECK: :[[@LINE-5]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:27: note: keep the buffer and any parser as they are, and read only what is still missing
  }
}

task<bool> bad_permit_lost_on_the_way_out(semaphore &slots) {
  auto slot = co_await timeout(100, slots.acquire());
  // CHECK: :[[@LINE-1]]:37: warning: 'acquire' can get a permit from 'slots' and still lose, so that the permit is never given back [async-cancel-unsafe-select]
  // CHECK: :[[@LINE-2]]:37: note: use a wait that has a time limit of its own
  co_return slot.has_value();
}

task<bool> ok_permit_cannot_be_lost(semaphore &slots) {
  auto slot = co_await within(100, slots.acquire());
  co_return slot.has_value();
}

task<> bad_fail_fast_join(socket &peer, task<> audit) {
  try {
    co_await try_join(peer.write_all(frame), std::move(audit));
    // CHECK: :[[@LINE-1]]:23: warning: 'write_all' can be cancelled halfway, and 'peer' is then used again with only a part sent [async-cancel-unsafe-select]
    // CHECK: :[[@LINE+4]]:17: note: 'peer' is used again here
    // CHECK: :[[@LINE-3]]:23: note: let it finish in a task of its own, or stop using the object when it loses
  } catch (const io_error &) {
  }
  co_await peer.write_all(frame);
}

task<> ok_fail_fast_join_whose_failure_leaves(socket &left, socket &right) {
  for (;;)
    co_await try_join(left.write_all(frame), right.write_all(frame));
}

task<> ok_join_cancels_nothing(socket &left, socket &right) {
  for (;;)
    try {
      co_await join(left.write_all(frame), right.write_all(frame));
    } catch (const io_error &) {
    }
}

task<> ok_lent_operand_is_kept(socket &peer) {
  auto read = peer.read_exact(frame);
  while (!co_await timeout(100, read))
    co_await peer.write_all("ping");
}

task<> bad_lent_operand_is_made_each_round(socket &peer) {
  for (;;) {
    auto read = peer.read_exact(frame);
    co_await timeout(100, read);
    // CHECK: :[[@LINE-1]]:27: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:27: note: let it finish in a task of its own, or stop using the object when it loses
  }
}

task<> bad_lent_operand_is_replaced_after_losing(socket &peer) {
  auto read = peer.read_exact(frame);
  for (;;) {
    co_await timeout(100, read);
    // CHECK: :[[@LINE-1]]:27: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE+2]]:17: note: 'peer' is used again here
    // CHECK: :[[@LINE-3]]:27: note: let it finish in a task of its own, or stop using the object when it loses
    read = peer.read_exact(frame);
  }
}

task<> bad_range_given_away(channel<int> &orders, event &stop) {
  for (;;) {
    std::vector<task<int>> reads;
    reads.push_back(orders.receive());
    reads.push_back([]() -> task<int> { co_return 0; }());
    co_await select_range(std::move(reads));
    // CHECK: :[[@LINE-1]]:27: warning: 'receive' can finish and still lose, which drops what it took from 'orders' [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-6]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:27: note: let it finish in a task of its own, or stop using the object when it loses
  }
}

task<> ok_range_lent(channel<int> &orders, channel<int> &quotes) {
  std::vector<task<int>> reads;
  reads.push_back(orders.receive());
  reads.push_back(quotes.receive());
  for (;;) {
    const std::size_t winner = co_await select_range(reads);
    reads[winner] = (winner == 0 ? orders : quotes).receive();
  }
}

task<> ok_pair_that_never_loses(channel<int> &jobs) {
  for (;;)
    co_await ordered_select(jobs.receive(), sleep(100));
}

task<> bad_pair_fact_needs_its_rival(channel<int> &jobs, event &reload) {
  for (;;)
    co_await ordered_select(jobs.receive(), reload.wait());
    // CHECK: :[[@LINE-1]]:29: warning: 'receive' can finish and still lose, which drops what it took from 'jobs' [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:29: note: let it finish in a task of its own, or stop using the object when it loses
}

// A coroutine of the user's gets its grade from its body.

task<int> add_two(channel<int> &numbers) {
  const int left = co_await numbers.receive();
  co_return left + co_await numbers.receive();
}
task<> bad_first_item_only_in_the_frame(channel<int> &numbers) {
  for (;;)
    co_await within(100, add_two(numbers));
    // CHECK: :[[@LINE-1]]:26: warning: 'add_two' can be cancelled halfway, and 'numbers' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-7]]:37: note: 'receive' takes data that is only in the coroutine's frame when it suspends again
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:26: note: let it finish in a task of its own, or stop using the object when it loses
}

task<int> next_job(channel<int> &jobs) { co_return co_await jobs.receive(); }
task<> bad_returns_what_it_took(channel<int> &jobs) {
  for (;;)
    co_await timeout(100, next_job(jobs));
    // CHECK: :[[@LINE-1]]:27: warning: 'next_job' can finish and still lose, which drops what it took from 'jobs' [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-5]]:66: note: 'receive' is the step that loses
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:27: note: let it finish in a task of its own, or stop using the object when it loses
}

task<> ok_returns_what_it_took_and_cannot_lose_it(channel<int> &jobs) {
  for (;;)
    co_await within(100, next_job(jobs));
}

task<int> next_job_after_a_pause(channel<int> &jobs) {
  co_await sleep(10);
  co_return co_await jobs.receive();
}
task<> ok_suspends_only_before_it_takes(channel<int> &jobs) {
  for (;;)
    co_await within(100, next_job_after_a_pause(jobs));
}

task<> forward(channel<int> &from, channel<int> &to) {
  co_await to.send(co_await from.receive());
}
task<> bad_item_waits_in_the_frame_for_room(channel<int> &from) {
  channel<int> to(1);
  for (;;)
    co_await within(100, forward(from, to));
    // CHECK: :[[@LINE-1]]:26: warning: 'forward' can be cancelled halfway, and 'from' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-7]]:34: note: 'receive' takes data that is only in the coroutine's frame when it suspends again
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:26: note: let it finish in a task of its own, or stop using the object when it loses
}

task<> fill(channel<int> &jobs, std::vector<int> &batch) {
  while (batch.size() < 100)
    batch.push_back(co_await jobs.receive());
}
task<> ok_items_go_to_the_callers_batch(channel<int> &jobs) {
  for (;;) {
    std::vector<int> batch;
    co_await timeout(100, fill(jobs, batch));
    for (int job : batch)
      handle(job);
  }
}

task<std::vector<int>> collect(channel<int> &jobs) {
  std::vector<int> batch;
  while (batch.size() < 100)
    batch.push_back(co_await jobs.receive());
  co_return batch;
}
task<> bad_items_go_to_a_local_batch(channel<int> &jobs) {
  for (;;)
    co_await within(100, collect(jobs));
    // CHECK: :[[@LINE-1]]:26: warning: 'collect' can be cancelled halfway, and 'jobs' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-7]]:35: note: 'receive' takes data that is only in the coroutine's frame when it suspends again
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:26: note: let it finish in a task of its own, or stop using the object when it loses
}

task<> dispatch_all(channel<int> &jobs) {
  for (;;)
    handle(co_await jobs.receive());
}
task<> ok_each_item_is_handled_before_the_next_wait(channel<int> &jobs) {
  for (;;)
    co_await within(100, dispatch_all(jobs));
}

class Reader {
public:
  task<> ok_bytes_go_to_a_member() {
    for (;;)
      if (co_await timeout(100, fill_member()))
        pending.erase(0, 64);
  }

  task<> bad_bytes_go_to_a_local() {
    for (;;)
      co_await within(100, fill_local());
      // CHECK: :[[@LINE-1]]:28: warning: 'fill_local' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
      // CHECK: :[[@LINE+32]]:40: note: 'read_some' takes data that is only in the coroutine's frame when it suspends again
      // CHECK: :[[@LINE-4]]:5: note: this loop comes round again
      // CHECK: :[[@LINE-4]]:28: note: let it finish in a task of its own, or stop using the object when it loses
  }

  task<> ok_bytes_are_read_straight_into_a_member() {
    for (;;)
      if (co_await timeout(100, fill_in_place()))
        filled = 0;
  }

  task<> bad_partial_step_keeps_its_grade() {
    for (;;)
      co_await timeout(100, fill_exactly());
      // CHECK: :[[@LINE-1]]:29: warning: 'fill_exactly' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
      // CHECK: :[[@LINE+25]]:41: note: 'read_exact' is the step that loses
      // CHECK: :[[@LINE-4]]:5: note: this loop comes round again
      // CHECK: :[[@LINE-4]]:29: note: let it finish in a task of its own, or stop using the object when it loses
  }

private:
  task<> fill_member() {
    while (pending.size() < 64) {
      char chunk[16];
      const std::size_t size = co_await peer.read_some(chunk);
      pending.append(chunk, size);
    }
  }
  task<std::string> fill_local() {
    std::string text;
    while (text.size() < 64) {
      char chunk[16];
      text.append(chunk, co_await peer.read_some(chunk));
    }
    co_return text;
  }
  task<> fill_in_place() {
    while (filled < sizeof storage)
      filled += co_await peer.read_some(std::span(storage).subspan(filled));
  }
  task<> fill_exactly() { co_await peer.read_exact(storage); }

  socket peer;
  std::string pending;
  char storage[64];
  std::size_t filled = 0;
};

task<> fill_with_local_offset(socket &peer, std::span<char> into) {
  for (std::size_t done = 0; done < into.size();)
    done += co_await peer.read_some(into.subspan(done));
}
task<> bad_offset_only_in_the_frame(socket &peer) {
  for (;;)
    co_await within(100, fill_with_local_offset(peer, frame));
    // CHECK: :[[@LINE-1]]:26: warning: 'fill_with_local_offset' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-6]]:27: note: 'read_some' takes data that is only in the coroutine's frame when it suspends again
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:26: note: let it finish in a task of its own, or stop using the object when it loses
}

task<> read_hidden(socket &);
task<> ok_hidden_body_has_no_grade(socket &peer) {
  for (;;)
    co_await timeout(100, read_hidden(peer));
}

task<socket> dial();
task<> probe() {
  socket peer = co_await dial();
  co_await peer.write_all("ping");
  co_await peer.read_exact(frame);
}
task<> ok_operand_owns_its_stream() {
  for (;;)
    co_await timeout(100, probe());
}

task<> skip_frames(socket &peer, int count) {
  if (count == 0)
    co_return;
  co_await peer.read_exact(frame);
  co_await skip_frames(peer, count - 1);
}
task<> bad_recursive_operand(socket &peer) {
  for (;;)
    co_await timeout(100, skip_frames(peer, 3));
    // CHECK: :[[@LINE-1]]:27: warning: 'skip_frames' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-7]]:17: note: 'read_exact' is the step that loses
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:27: note: let it finish in a task of its own, or stop using the object when it loses
}

task<> work_under_a_permit(semaphore &slots) {
  permit slot = co_await slots.acquire();
  co_await sleep(10);
}
task<> ok_permit_guard_in_the_frame_is_given_back(semaphore &slots) {
  for (;;)
    co_await timeout(100, work_under_a_permit(slots));
}
