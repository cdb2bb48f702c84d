// A one-shot task is awaited again, by every route.
// RUN: %check_lint %s

#include "../Inputs/lib.h"
#include <deque>
#include <map>
#include <memory>

using namespace lib;

task<int> fetch();
job<int> start();
cached<int> settings();
bool stale();
void use(int);

task<int> bad_lvalue_twice() {
  auto reply = fetch();
  use(co_await reply);
  co_return co_await reply;
  // CHECK: :[[@LINE-1]]:13: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:7: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:13: note: keep the first result, or make a new task
}

task<int> bad_moved_twice(job<int> reply) {
  use(co_await std::move(reply));
  co_return co_await std::move(reply);
  // CHECK: :[[@LINE-1]]:13: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:7: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:13: note: keep the first result, or make a new task
}

task<int> ok_result_is_kept() {
  auto reply = fetch();
  const int value = co_await reply;
  co_return value + value;
}

task<int> ok_two_tasks() {
  auto left = fetch(), right = fetch();
  co_return co_await left + co_await right;
}

task<> ok_assigned_in_between() {
  auto reply = fetch();
  co_await reply;
  reply = fetch();
  co_await reply;
}

task<> bad_assigned_on_one_path() {
  auto reply = fetch();
  co_await reply;
  if (stale())
    reply = fetch();
  co_await reply;
  // CHECK: :[[@LINE-1]]:3: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-5]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

task<> bad_awaited_on_one_path(task<int> reply) {
  if (stale())
    co_await reply;
  co_await reply;
  // CHECK: :[[@LINE-1]]:3: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:5: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

task<> ok_either_branch(task<int> reply) {
  if (stale())
    co_await reply;
  else
    use(co_await reply);
}

task<> ok_opposite_conditions(task<int> reply, bool early) {
  if (early)
    co_await reply;
  co_await sleep(1);
  if (!early)
    co_await reply;
}

enum class Mode { Eager, Late };
task<> ok_exclusive_modes(task<int> reply, Mode mode) {
  if (mode == Mode::Eager)
    co_await reply;
  co_await sleep(1);
  if (mode == Mode::Late)
    co_await reply;
}

task<> bad_switch_falls_through(task<int> reply, Mode mode) {
  switch (mode) {
  case Mode::Eager:
    co_await reply;
  case Mode::Late:
    co_await reply;
    // CHECK: :[[@LINE-1]]:5: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
    // CHECK: :[[@LINE-4]]:5: note: it is first awaited here
    // CHECK: :[[@LINE-3]]:5: note: keep the first result, or make a new task
  }
}

task<int> bad_made_before_the_retry_loop() {
  auto reply = fetch();
  for (int attempt = 0; attempt < 3; ++attempt)
    try {
      co_return co_await reply;
      // CHECK: :[[@LINE-1]]:17: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
      // CHECK: :[[@LINE-2]]:17: note: it was awaited here in an earlier round
      // CHECK: :[[@LINE-5]]:3: note: this loop comes round again
      // CHECK: :[[@LINE-4]]:17: note: make a new task for each round, or leave the loop once it has completed
    } catch (const io_error &) {
    }
  co_return -1;
}

task<int> ok_made_inside_the_retry_loop() {
  for (;;)
    try {
      auto reply = fetch();
      co_return co_await reply;
    } catch (const io_error &) {
    }
}

task<int> ok_handler_makes_a_new_one() {
  auto reply = fetch();
  for (;;)
    try {
      co_return co_await reply;
    } catch (const io_error &) {
      reply = fetch();
    }
}

task<> bad_in_a_loop_condition(task<int> status) {
  while (co_await status != 0)
  // CHECK: :[[@LINE-1]]:10: warning: 'status' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-2]]:10: note: it was awaited here in an earlier round
  // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
  // CHECK: :[[@LINE-4]]:10: note: make a new task for each round, or leave the loop once it has completed
    co_await sleep(1);
}

task<> bad_goto(task<int> status) {
again:
  if (co_await status != 0)
  // CHECK: :[[@LINE-1]]:7: warning: 'status' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-2]]:7: note: it was awaited here in an earlier round
  // CHECK: :[[@LINE+2]]:5: note: this loop comes round again
  // CHECK: :[[@LINE-4]]:7: note: make a new task for each round, or leave the loop once it has completed
    goto again;
}

task<> ok_only_in_the_first_round(task<int> warm_up) {
  for (int round = 0; round < 10; ++round)
    if (round == 0)
      co_await warm_up;
}

task<> ok_only_in_the_last_round(task<int> summary, int rounds) {
  for (int round = 0; round < rounds; ++round)
    if (round == rounds - 1)
      co_await summary;
}

task<> ok_prefetches_the_next() {
  auto next = start();
  for (;;) {
    auto current = std::exchange(next, start());
    use(co_await current);
  }
}

task<> ok_double_buffer() {
  auto front = start(), back = start();
  for (;;) {
    use(co_await front);
    front = start();
    std::swap(front, back);
  }
}

task<> ok_each_element(std::vector<task<int>> replies) {
  for (auto &reply : replies)
    co_await reply;
}

task<> ok_each_index(std::vector<task<int>> replies) {
  for (std::size_t i = 0; i < replies.size(); ++i)
    co_await replies[i];
}

task<> ok_each_iterator(std::map<int, job<int>> replies) {
  for (auto entry = replies.begin(); entry != replies.end(); ++entry)
    co_await entry->second;
}

task<> ok_each_pointer(task<int> *reply, task<int> *end) {
  while (reply != end)
    co_await *reply++;
}

struct Node {
  task<int> reply;
  Node *next;
};
task<> ok_linked_list(Node *node) {
  for (; node; node = node->next)
    co_await node->reply;
}

task<> ok_front_is_popped(std::deque<job<int>> &replies) {
  for (; !replies.empty(); replies.pop_front())
    co_await replies.front();
}

task<> ok_different_constant_indices(std::array<task<int>, 2> replies) {
  co_await replies[0];
  co_await replies[1];
}

task<> bad_same_constant_index(std::array<task<int>, 2> replies) {
  co_await replies[0];
  co_await replies[0];
  // CHECK: :[[@LINE-1]]:3: warning: this task is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

task<> bad_through_a_reference(task<int> reply) {
  auto &same = reply;
  co_await same;
  co_await reply;
  // CHECK: :[[@LINE-1]]:3: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

task<> bad_through_a_smart_pointer(std::shared_ptr<job<int>> reply) {
  auto copy = reply;
  co_await *reply;
  co_await *copy;
  // CHECK: :[[@LINE-1]]:3: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

task<> bad_structured_binding(std::pair<int, task<int>> request) {
  auto &[id, reply] = request;
  co_await reply;
  co_await request.second;
  // CHECK: :[[@LINE-1]]:3: warning: this task is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

task<> bad_optional_is_not_reset(std::optional<job<int>> pending) {
  while (stale())
    if (pending)
      co_await *pending;
      // CHECK: :[[@LINE-1]]:7: warning: 'pending' is awaited after it has completed, and has no result left to give [async-await-after-completion]
      // CHECK: :[[@LINE-2]]:7: note: it was awaited here in an earlier round
      // CHECK: :[[@LINE-5]]:3: note: this loop comes round again
      // CHECK: :[[@LINE-4]]:7: note: make a new task for each round, or leave the loop once it has completed
}

task<> ok_optional_is_reset(std::optional<job<int>> pending) {
  while (stale())
    if (pending) {
      co_await *pending;
      pending.reset();
    }
}

task<> bad_through_an_adapter(task<int> reply) {
  if (!co_await attempt(std::move(reply)))
    co_await on(1, std::move(reply));
    // CHECK: :[[@LINE-1]]:20: warning: 'reply' is awaited after it was moved from, and has no result left to give [async-await-after-completion]
    // CHECK: :[[@LINE-3]]:25: note: it is moved from here
    // CHECK: :[[@LINE-3]]:20: note: keep the first result, or make a new task
}

task<> bad_after_it_was_spawned(task<int> reply) {
  spawn(std::move(reply));
  co_await reply;
  // CHECK: :[[@LINE-1]]:3: warning: 'reply' is awaited after it was moved from, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:9: note: it is moved from here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

task<> bad_after_a_join(job<int> left, job<int> right) {
  co_await join(left, right);
  use(co_await left);
  // CHECK: :[[@LINE-1]]:7: warning: 'left' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:17: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:7: note: keep the first result, or make a new task
}

task<> ok_may_be_awaited_again() {
  auto value = settings();
  co_await value;
  co_await value;
}

task<> ok_shared(shared_job<int> ready) {
  for (;;)
    co_await ready;
}

task<> ok_generator(generator<int> rows) {
  while (co_await rows.next()) {
  }
}

task<> ok_plain_awaiter() {
  std::suspend_always pause;
  co_await pause;
  co_await pause;
}

struct Unknown {
  struct promise_type {
    Unknown get_return_object();
    std::suspend_always initial_suspend();
    std::suspend_always final_suspend() noexcept;
    void return_void();
    void unhandled_exception();
  };
  std::suspend_always operator co_await();
};
task<> ok_unknown_type_may_allow_it(Unknown work) {
  co_await work;
  co_await work;
}

void renew(task<int> &);
task<> ok_hidden_function_may_replace_it(task<int> reply) {
  co_await reply;
  renew(reply);
  co_await reply;
}

void describe(const task<int> &);
task<> bad_hidden_function_only_looks(task<int> reply) {
  co_await reply;
  describe(reply);
  co_await reply;
  // CHECK: :[[@LINE-1]]:3: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-4]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

task<> log_result(task<int> &reply) { use(co_await reply); }
task<> bad_helper_awaited_it(task<int> reply) {
  co_await log_result(reply);
  co_await reply;
  // CHECK: :[[@LINE-1]]:3: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:12: note: through this call of 'log_result'
  // CHECK: :[[@LINE-6]]:43: note: it is first awaited here
  // CHECK: :[[@LINE-4]]:3: note: keep the first result, or make a new task
}

task<> bad_helper_awaits_it_again(task<int> reply) {
  co_await reply;
  co_await log_result(reply);
  // CHECK: :[[@LINE-1]]:12: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-15]]:43: note: it is awaited again here
  // CHECK: :[[@LINE-4]]:12: note: keep the first result, or make a new task
}

task<> ok_lazy_helper_never_ran(task<int> reply) {
  auto unused = log_result(reply);
  // CHECK: :[[@LINE-1]]:17: warning: the result of 'log_result' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:17: note: 'unused' holds the work, but doesn't start it
  // CHECK: :[[@LINE-3]]:17: note: await it with 'co_await', or spawn it
  co_await reply;
}

task<> bad_lambda_awaits_it_each_time(task<int> reply) {
  auto get = [&]() -> task<int> { co_return co_await reply; };
  co_await get();
  co_await get();
  // CHECK: :[[@LINE-1]]:12: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:12: note: through this call of 'get'
  // CHECK: :[[@LINE-5]]:45: note: it is first awaited here
  // CHECK: :[[@LINE-6]]:45: note: it is awaited again here
  // CHECK: :[[@LINE-5]]:12: note: keep the first result, or make a new task
}

task<> bad_repeated_lambda(task<int> reply) {
  co_await forever([&]() -> task<> {
    co_await reply;
    // CHECK: :[[@LINE-1]]:5: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
    // CHECK: :[[@LINE-2]]:5: note: it was awaited here in an earlier round
    // CHECK: :[[@LINE-3]]:5: note: keep the first result, or make a new task
  });
}

generator<int> bad_in_a_generator(task<int> reply) {
  for (;;)
    co_yield co_await reply;
    // CHECK: :[[@LINE-1]]:14: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
    // CHECK: :[[@LINE-2]]:14: note: it was awaited here in an earlier round
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:14: note: make a new task for each round, or leave the loop once it has completed
}

#define CHECKED(work) (co_await work < 0 ? throw io_error{} : co_await work)
task<> bad_macro_repeats_its_argument(task<int> reply) {
  use(CHECKED(reply));
  // CHECK: :[[@LINE-1]]:7: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-4]]:63: note: expanded from macro 'CHECKED'
  // CHECK: :[[@LINE-3]]:7: note: it is first awaited here
  // CHECK: :[[@LINE-6]]:24: note: expanded from macro 'CHECKED'
  // CHECK: :[[@LINE-5]]:7: note: keep the first result, or make a new task
  // CHECK: :[[@LINE-8]]:63: note: expanded from macro 'CHECKED'
}

template <class Work> task<> bad_retry_template(Work work) {
  while (co_await work < 0) {
  // CHECK: :[[@LINE-1]]:10: warning: 'work' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-2]]:10: note: it was awaited here in an earlier round
  // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
  // CHECK: :[[@LINE-4]]:10: note: in 'bad_retry_template<lib::task<int>>'
  // CHECK: :[[@LINE-5]]:10: note: make a new task for each round, or leave the loop once it has completed
  }
}
template task<> bad_retry_template(task<int>);
template task<> bad_retry_template(job<int>);

template <class Make> task<> ok_retry_template_with_a_factory(Make make) {
  while (co_await make() < 0) {
  }
}
task<> retried = ok_retry_template_with_a_factory(fetch);

template <class T> task<> bad_uninstantiated(T) {
  task<int> reply = fetch();
  co_await reply;
  co_await reply;
  // CHECK: :[[@LINE-1]]:3: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

template <class Work> task<> ok_uninstantiated_with_unknown_work(Work work) {
  co_await work;
  co_await work;
}

class Client {
public:
  task<> ok_member_is_fresh_on_entry() { co_await connecting; }

  task<> bad_member_consumed_by_a_callee() {
    co_await wait_connected();
    co_await wait_connected();
    // CHECK: :[[@LINE-1]]:14: warning: 'connecting' is awaited after it has completed, and has no result left to give [async-await-after-completion]
    // CHECK: :[[@LINE-3]]:14: note: through this call of 'wait_connected'
    // CHECK: :[[@LINE+27]]:29: note: it is first awaited here
    // CHECK: :[[@LINE+26]]:29: note: it is awaited again here
    // CHECK: :[[@LINE-5]]:14: note: keep the first result, or make a new task
  }

  task<> ok_callee_remembers() {
    co_await ensure_connected();
    co_await ensure_connected();
  }

  task<> ok_callee_renews() {
    for (;;)
      co_await take_and_renew();
  }

  task<> ok_hidden_member_may_renew() {
    co_await connecting;
    reconnect();
    co_await connecting;
  }

  task<> ok_same_member_of_another_object(Client &other) {
    co_await connecting;
    co_await other.connecting;
  }

private:
  task<> wait_connected() { co_await connecting; }
  task<> ensure_connected() {
    if (connected)
      co_return;
    co_await connecting;
    connected = true;
  }
  task<> take_and_renew() {
    co_await connecting;
    connecting = start();
  }
  void reconnect();
  job<int> connecting;
  bool connected = false;
};

// A future that is lent to a race.

task<> bad_winner_stays_in_the_loop(job<int> reply) {
  for (;;) {
    auto got = co_await select(reply, sleep(9));
    // CHECK: :[[@LINE-1]]:32: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
    // CHECK: :[[@LINE-2]]:32: note: it was awaited here in an earlier round
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:32: note: make a new task for each round, or leave the loop once it has completed
    if (got.index() == 0)
      use(std::get<0>(got));
  }
}

task<> ok_winner_leaves(job<int> reply) {
  while ((co_await select(reply, sleep(9))).index() != 0)
    use(0);
}

task<> ok_winner_is_replaced(job<int> left, job<int> right) {
  for (;;)
    if ((co_await select(left, right)).index() == 0)
      left = start();
    else
      right = start();
}

task<> bad_only_one_winner_is_replaced(task<int> left, task<int> right) {
  for (;;)
    if ((co_await select(left, right)).index() == 0)
    // CHECK: :[[@LINE-1]]:32: warning: 'right' is awaited after it has completed, and has no result left to give [async-await-after-completion]
    // CHECK: :[[@LINE-2]]:32: note: it was awaited here in an earlier round
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:32: note: make a new task for each round, or leave the loop once it has completed
      left = fetch();
}

task<> ok_flag_guards_the_race(job<int> reply) {
  for (bool done = false;;)
    if (done)
      co_await sleep(9);
    else
      done = (co_await select(reply, sleep(9))).index() == 0;
}

task<> ok_flag_guards_the_operand(job<int> reply) {
  for (bool done = false;;)
    if ((co_await select(when(!done, reply), sleep(9))).index() == 0)
      done = true;
}

task<> bad_flag_is_never_set(job<int> reply) {
  for (bool done = false;;)
    co_await select(when(!done, reply), sleep(9));
    // CHECK: :[[@LINE-1]]:21: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
    // CHECK: :[[@LINE-2]]:21: note: it was awaited here in an earlier round
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:21: note: make a new task for each round, or leave the loop once it has completed
}

task<> bad_deadline_fires_again(event &changed) {
  auto deadline = sleep(1000);
  for (;;)
    if ((co_await select(changed.wait(), deadline)).index() == 1)
    // CHECK: :[[@LINE-1]]:42: warning: 'deadline' is awaited after it has completed, and has no result left to give [async-await-after-completion]
    // CHECK: :[[@LINE-2]]:42: note: it was awaited here in an earlier round
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:42: note: make a new task for each round, or leave the loop once it has completed
      use(0);
}

task<int> ok_loser_is_awaited_afterwards(job<int> reply) {
  if (auto early = co_await timeout(9, reply))
    co_return *early;
  co_return co_await reply;
}

task<int> bad_awaited_afterwards_whoever_won(job<int> reply) {
  if (!co_await timeout(9, reply))
    use(0);
  co_return co_await reply;
  // CHECK: :[[@LINE-1]]:13: warning: 'reply' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-4]]:28: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:13: note: keep the first result, or make a new task
}

task<int> bad_loser_was_given_away(task<int> reply) {
  if (auto early = co_await timeout(9, std::move(reply)))
    co_return *early;
  co_return co_await reply;
  // CHECK: :[[@LINE-1]]:13: warning: 'reply' is awaited after it was moved from, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-4]]:40: note: it is moved from here
  // CHECK: :[[@LINE-3]]:13: note: keep the first result, or make a new task
}

task<> ok_shared_future_in_a_race(shared_job<> stopping) {
  for (;;)
    co_await select(stopping, sleep(9));
}
