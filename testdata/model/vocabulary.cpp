// Keys of a model that only a few libraries need.
// RUN: %check_lint %s --model %S/Inputs/vocabulary.yaml

#include "Inputs/vocabulary.h"

using namespace lib;

task<int> fetch();
task<int> read_header(socket &peer) {
  char bytes[4];
  co_return co_await peer.read_exact(bytes);
}
task<> print(const std::string &text);

task<> bad_instance_that_detaches() {
  co_await any_of<mode::leave_the_rest>(fetch(), sleep(9));
  // CHECK: :[[@LINE-1]]:12: warning: the work that loses this race keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:41: note: the work starts here
  // CHECK: :[[@LINE-3]]:12: note: keep a handle, and abort the work with it when it loses
}

task<> good_instance_that_cancels() {
  co_await any_of<mode::stop_the_rest>(fetch(), sleep(9));
}

task<> bad_error_value_is_ignored(socket &peer) {
  for (;;)
    co_await or_error(9, read_header(peer));
    // CHECK: :[[@LINE-1]]:26: warning: 'read_header' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-19]]:27: note: 'read_exact' is the step that loses
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:26: note: let it finish in a task of its own, or stop using the object when it loses
}

task<> good_error_value_ends_the_loop(socket &peer) {
  while (co_await or_error(9, read_header(peer)) >= 0) {
  }
}

void good_kept_coroutine_lambda(std::string name) {
  spawn(invoke_and_keep([name]() -> task<> { co_await print(name); }));
}

void good_kept_plain_lambda(std::string name) {
  spawn(invoke_and_keep([name] { return print(name); }));
}

task<> good_stop_is_requested_on_its_token(channel<int> &jobs) {
  for (;;) {
    std::stop_source source;
    crawl(source.get_token());
    co_await jobs.receive();
    source.request_stop();
  }
}

task<> bad_stop_is_requested_on_another_token(channel<int> &jobs) {
  for (;;) {
    std::stop_source source, other;
    crawl(source.get_token());
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-4]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
    co_await jobs.receive();
    other.request_stop();
  }
}

void bad_kept_lambda_borrows(std::string name) {
  spawn(invoke_and_keep([&name] { return print(name); }));
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'name', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+2]]:1: note: 'name' ends here
  // CHECK: :[[@LINE-3]]:3: note: give the work a copy or a share of its own, or await its end first
}

task<> good_view_lends_its_elements(socket &peer, std::span<char> bytes) {
  std::vector<task<std::size_t>> reads;
  reads.push_back(peer.read_exact(bytes));
  co_await first_of(reads);
  co_await peer.read_exact(bytes);
}
