// Which loops outside input drives, and what counts as a spawn.
// RUN: %check_lint %s

#include "../Inputs/lib.h"
#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>
#include <thread>

using namespace lib;

task<> serve(socket);
task<> work(int);
job<> start(int);
scoped_job<> start_scoped(int);
task<int> fetch_count();
task<std::vector<int>> fetch_ids();

task<> bad_each_connection(listener &server) {
  for (;;)
    spawn(serve(co_await server.accept()));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> bad_each_message(channel<int> &jobs, const bool &running) {
  while (running)
    spawn(work(co_await jobs.receive()));
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> bad_each_item_of_a_stream(generator<int> ids) {
  while (auto id = co_await ids.next())
    spawn(work(*id));
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> bad_input_through_a_race(channel<int> &jobs, event &stop) {
  for (;;) {
    auto got = co_await first(jobs.receive(), stop.wait());
    if (got.index() == 1)
      break;
    spawn(work(std::get<0>(got)));
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-6]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
  }
}

task<> bad_no_end() {
  for (int id = 0;; ++id) {
    spawn(work(id));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round of the loop, and nothing caps how many run at once: a sleep limits their rate, not their number [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: nothing here bounds this loop
    // CHECK: :[[@LINE+2]]:14: note: the loop sleeps here
    // CHECK: :[[@LINE-4]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
    co_await sleep(100);
  }
}

task<std::optional<int>> next_request();
task<> bad_loop_over_a_hidden_source() {
  while (auto request = co_await next_request())
    spawn(work(*request));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: a value that was awaited decides how often this loop runs
    // CHECK: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> bad_count_was_awaited() {
  const int count = co_await fetch_count();
  for (int id = 0; id < count; ++id)
    spawn(work(id));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: a value that was awaited decides how often this loop runs
    // CHECK: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> bad_count_down() {
  for (int left = co_await fetch_count(); left > 0; --left)
    spawn(work(left));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: a value that was awaited decides how often this loop runs
    // CHECK: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> bad_count_was_read_into_a_header(socket &peer) {
  char header[4];
  co_await peer.read_exact(header);
  const int count = header[0] << 8 | header[1];
  for (int id = 0; id < count; ++id)
    spawn(work(id));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: a value that was awaited decides how often this loop runs
    // CHECK: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> bad_container_was_awaited() {
  for (int id : co_await fetch_ids())
    spawn(work(id));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: a value that was awaited decides how often this loop runs
    // CHECK: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
}

struct Page {
  std::vector<int> links;
};
Page parse(const std::string &);
task<> bad_container_was_parsed_from_input(websocket &peer) {
  const Page page = parse(co_await peer.read());
  for (auto link = page.links.begin(); link != page.links.end(); ++link)
    spawn(work(*link));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: a value that was awaited decides how often this loop runs
    // CHECK: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> bad_for_each() {
  const auto ids = co_await fetch_ids();
  std::for_each(ids.begin(), ids.end(), [](int id) {
    spawn(work(id));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: a value that was awaited decides how often this loop runs
    // CHECK: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
  });
}

task<> ok_constant_count() {
  for (int id = 0; id < 8; ++id)
    spawn(work(id));
  co_return;
}

task<> ok_constant_count_of_connections(listener &server) {
  for (int player = 0; player < 2; ++player)
    spawn(serve(co_await server.accept()));
}

task<> ok_parameter_count_of_connections(listener &server, int players) {
  while (players-- > 0)
    spawn(serve(co_await server.accept()));
}

task<> ok_counter_breaks_the_loop(listener &server) {
  for (int accepted = 0;;) {
    spawn(serve(co_await server.accept()));
    if (++accepted == 4)
      break;
  }
}

task<> ok_parameter_container(std::vector<int> ids) {
  for (int id : ids) {
    spawn(work(id));
    co_await sleep(1);
  }
}

void ok_command_line(int argc, char **argv) {
  for (int i = 1; i < argc; ++i)
    spawn(work(std::atoi(argv[i])));
}

void ok_number_of_cores() {
  for (unsigned i = 0; i < std::thread::hardware_concurrency(); ++i)
    spawn(work(i));
}

task<> ok_clamped_by_min() {
  const int count = std::min(co_await fetch_count(), 16);
  for (int id = 0; id < count; ++id)
    spawn(work(id));
}

task<> ok_clamped_by_an_if(int limit) {
  int count = co_await fetch_count();
  if (count > limit)
    count = limit;
  for (int id = 0; id < count; ++id)
    spawn(work(id));
}

task<> ok_clamped_by_a_conditional() {
  const int asked = co_await fetch_count();
  const int count = asked < 16 ? asked : 16;
  for (int id = 0; id < count; ++id)
    spawn(work(id));
}

task<> ok_clamped_in_the_condition() {
  const auto ids = co_await fetch_ids();
  for (std::size_t i = 0; i < ids.size() && i < 16; ++i)
    spawn(work(ids[i]));
}

task<> ok_clamped_by_a_remainder() {
  const int count = co_await fetch_count() % 16;
  for (int id = 0; id < count; ++id)
    spawn(work(id));
}

task<> ok_large_request_is_refused() {
  const auto ids = co_await fetch_ids();
  if (ids.size() > 16)
    throw io_error{};
  for (int id : ids)
    spawn(work(id));
}

task<> ok_container_is_cut_short() {
  auto ids = co_await fetch_ids();
  if (ids.size() > 16)
    ids.resize(16);
  for (int id : ids)
    spawn(work(id));
}

task<> ok_awaited_array_has_a_fixed_size(task<std::array<int, 3>> replicas) {
  for (int id : co_await replicas)
    spawn(work(id));
}

task<> bad_only_a_lower_bound() {
  const int count = std::max(co_await fetch_count(), 1);
  for (int id = 0; id < count; ++id)
    spawn(work(id));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: a value that was awaited decides how often this loop runs
    // CHECK: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> bad_only_an_empty_request_is_refused() {
  const auto ids = co_await fetch_ids();
  if (ids.size() < 1)
    co_return;
  for (int id : ids)
    spawn(work(id));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: a value that was awaited decides how often this loop runs
    // CHECK: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> bad_fixed_loop_inside_an_open_one(channel<int> &jobs) {
  for (;;) {
    const int id = co_await jobs.receive();
    for (int replica = 0; replica < 3; ++replica)
      spawn(work(id));
      // CHECK: :[[@LINE-1]]:7: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
      // CHECK: :[[@LINE-5]]:3: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-3]]:7: note: wait for a permit before each task starts, and let the task hold it until it ends
  }
}

task<> ok_fixed_batch_is_joined_each_round(channel<int> &jobs) {
  for (;;) {
    const int id = co_await jobs.receive();
    std::vector<job<>> replicas;
    for (int replica = 0; replica < 3; ++replica)
      replicas.push_back(start(id));
    for (job<> &replica : replicas)
      co_await replica;
  }
}

task<> ok_spawn_leaves_the_loop(channel<int> &jobs) {
  for (;;)
    if (const int id = co_await jobs.receive()) {
      spawn(work(id));
      break;
    }
}

task<> ok_spawned_once_under_a_flag(channel<int> &jobs) {
  for (bool started = false;;) {
    const int id = co_await jobs.receive();
    if (!started) {
      started = true;
      spawn(work(id));
    }
  }
}

task<> ok_awaited_in_its_round(channel<int> &jobs) {
  for (;;)
    co_await spawn(work(co_await jobs.receive()));
}

task<> ok_handles_joined_in_their_round(channel<int> &jobs) {
  for (;;) {
    const int id = co_await jobs.receive();
    auto left = start(id), right = start(-id);
    co_await join(left, right);
  }
}

task<> bad_awaited_only_sometimes(channel<int> &jobs) {
  for (;;) {
    const int id = co_await jobs.receive();
    auto running = start(id);
    // CHECK: :[[@LINE-1]]:20: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:20: note: wait for a permit before each task starts, and let the task hold it until it ends
    if (id < 0)
      co_await running;
  }
}

task<> ok_replaces_the_finished_handle(channel<int> &jobs) {
  std::optional<job<>> previous;
  for (;;) {
    const int id = co_await jobs.receive();
    if (previous)
      co_await *previous;
    previous = start(id);
  }
}

task<> ok_aborts_the_previous_one(channel<int> &jobs, job<> current) {
  for (;;) {
    const int id = co_await jobs.receive();
    current.abort();
    current = start(id);
  }
}

task<> bad_replaces_a_running_handle(channel<int> &jobs, job<> current) {
  for (;;)
    current = start(co_await jobs.receive());
    // CHECK: :[[@LINE-1]]:15: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:15: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> ok_replacing_cancels(channel<int> &jobs, scoped_job<> current) {
  for (;;)
    current = start_scoped(co_await jobs.receive());
}

task<> bad_eager_task_dropped(channel<int> &jobs) {
  for (;;)
    (void)start(co_await jobs.receive());
    // CHECK: :[[@LINE-1]]:11: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:11: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> ok_eager_task_cancelled_by_its_drop(channel<int> &jobs) {
  for (;;)
    start_scoped(co_await jobs.receive());
}

task<> bad_eager_task_kept(channel<int> &jobs) {
  std::vector<scoped_job<>> running;
  for (;;)
    running.push_back(start_scoped(co_await jobs.receive()));
    // CHECK: :[[@LINE-1]]:23: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:23: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> bad_eager_task_kept_in_a_map(channel<int> &jobs) {
  std::map<int, scoped_job<>> running;
  for (;;) {
    const int id = co_await jobs.receive();
    running[id] = start_scoped(id);
    // CHECK: :[[@LINE-1]]:19: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:19: note: wait for a permit before each task starts, and let the task hold it until it ends
  }
}

task<> ok_lazy_task_only_stored(channel<int> &jobs) {
  std::vector<task<>> later;
  for (;;)
    later.push_back(work(co_await jobs.receive()));
    // CHECK: :[[@LINE-1]]:21: warning: the result of 'work' is never awaited, so the work never runs [async-discarded-task]
    // CHECK: :[[@LINE-2]]:21: note: 'later' holds the work, but doesn't start it
    // CHECK: :[[@LINE-3]]:21: note: await it with 'co_await', or spawn it
}

template <class Start> struct unknown {
  struct promise_type {
    unknown get_return_object() { return {}; }
    Start initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};
unknown<std::suspend_never> fire_and_forget(int id) { co_await work(id); }
unknown<std::suspend_always> prepare(int id) { co_await work(id); }

task<> bad_unknown_eager_type(channel<int> &jobs) {
  for (;;)
    fire_and_forget(co_await jobs.receive());
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> ok_unknown_lazy_type(channel<int> &jobs) {
  for (;;)
    prepare(co_await jobs.receive());
}

void dispatch(int id) { spawn(work(id)); }
task<> bad_helper_spawns(channel<int> &jobs) {
  for (;;)
    dispatch(co_await jobs.receive());
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-5]]:25: note: the task is started here
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-4]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> accept_one(listener &server) { spawn(serve(co_await server.accept())); }
task<> bad_awaited_helper_accepts_and_spawns(listener &server) {
  for (;;)
    co_await accept_one(server);
    // CHECK: :[[@LINE-1]]:14: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-5]]:39: note: the task is started here
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-4]]:14: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> run_in_background(int id) { co_await spawn(work(id)); }
task<> ok_helper_joins_what_it_spawns(channel<int> &jobs) {
  for (;;)
    co_await run_in_background(co_await jobs.receive());
}

void dispatch_hidden(int);
task<> ok_hidden_helper(channel<int> &jobs) {
  for (;;)
    dispatch_hidden(co_await jobs.receive());
}

void fan_out(const std::vector<int> &ids) {
  for (int id : ids)
    spawn(work(id));
}
task<> bad_caller_supplies_the_container() {
  fan_out(co_await fetch_ids());
  // CHECK: :[[@LINE-1]]:3: remark: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
  // CHECK: :[[@LINE-5]]:5: note: the task is started here
  // CHECK: :[[@LINE-7]]:3: note: a value that was awaited decides how often this loop runs
  // CHECK: :[[@LINE-4]]:3: note: wait for a permit before each task starts, and let the task hold it until it ends
}

void ok_caller_supplies_a_fixed_container() { fan_out({1, 2, 3}); }

struct Session : std::enable_shared_from_this<Session> {
  explicit Session(socket);
  void start() {
    spawn([self = shared_from_this()] { return work(0); });
    spawn([self = shared_from_this()] { return work(1); });
  }
};
task<> bad_member_function_spawns_twice(listener &server) {
  for (;;)
    std::make_shared<Session>(co_await server.accept())->start();
    // CHECK: :[[@LINE-1]]:58: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-8]]:5: note: the task is started here
    // CHECK: :[[@LINE-8]]:5: note: and another one here
    // CHECK: :[[@LINE-5]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-5]]:58: note: wait for a permit before each task starts, and let the task hold it until it ends
}

struct SelfStarting {
  explicit SelfStarting(socket peer) { spawn(serve(std::move(peer))); }
};
task<> bad_constructor_spawns(listener &server) {
  for (;;)
    new SelfStarting(co_await server.accept());
    // CHECK: :[[@LINE-1]]:9: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-6]]:40: note: the task is started here
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-4]]:9: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> bad_repeated_lambda(listener &server) {
  co_await forever([&]() -> task<> {
    spawn(serve(co_await server.accept()));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:12: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
  });
}

task<> bad_goto_loop(listener &server) {
next:
  spawn(serve(co_await server.accept()));
  // CHECK: :[[@LINE-1]]:3: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
  // CHECK: :[[@LINE+2]]:3: note: this loop runs as often as input arrives
  // CHECK: :[[@LINE-3]]:3: note: wait for a permit before each task starts, and let the task hold it until it ends
  goto next;
}

template <class Handler> task<> bad_template(listener &server, Handler handler) {
  for (;;)
    spawn(handler(co_await server.accept()));
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: in 'bad_template<lib::task<> (*)(lib::socket)>'
    // CHECK: :[[@LINE-4]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
}
task<> first_server(listener &server) { return bad_template(server, serve); }
task<> second_server(listener &server) {
  return bad_template(server, [](socket) { return work(0); });
}

task<> ok_polls_with_no_spawn(channel<int> &jobs) {
  for (;;)
    co_await work(co_await jobs.receive());
}

task<> ok_restarts_a_worker_when_it_ends() {
  for (;;) {
    try {
      co_await start(0);
    } catch (const io_error &) {
    }
    co_await sleep(100);
  }
}

void ok_drains_a_parameter(std::vector<int> ids) {
  while (true) {
    if (ids.empty())
      return;
    spawn(work(ids.back()));
    ids.pop_back();
  }
}

// Neither an array nor fixed positions take their number from the input.
task<std::array<int, 4>> receive_four();
task<int> receive_one();

task<> ok_array_of_inputs() {
  const auto four = co_await receive_four();
  for (std::size_t at = 0; at < four.size(); ++at)
    spawn(work(four[at]));
}

task<> ok_filled_at_fixed_positions() {
  std::vector<int> two(2);
  two[0] = co_await receive_one();
  two[1] = co_await receive_one();
  for (const int job : two)
    spawn(work(job));
}

// A test in the other arm holds back no spawn.
bool is_allowed();

task<> bad_wait_in_the_other_arm(channel<int> &jobs) {
  for (;;) {
    if (co_await jobs.receive() < 0)
      spawn(work(0));
      // CHECK: :[[@LINE-1]]:7: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
      // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-3]]:7: note: wait for a permit before each task starts, and let the task hold it until it ends
    else if (is_allowed())
      co_await work(1);
  }
}
