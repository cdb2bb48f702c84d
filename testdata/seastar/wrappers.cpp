// Which wrappers keep a callable or a range until the work ends.
// RUN: %check_lint %s -- -I %S/Inputs

#include <seastar.h>
#include <span>
#include <vector>
using namespace seastar;

future<> flush();
void use(int);

future<> semaphore_ends_the_closure(semaphore &slots, int id) {
  co_await with_semaphore(slots, 1, [id]() -> future<> { co_await flush(); use(id); });
  // CHECK: :[[@LINE-1]]:12: warning: this coroutine lambda outlives its closure, which holds its captures [async-dangling-borrow]
  // CHECK: :[[@LINE-2]]:12: note: the work is made or started here
  // CHECK: :[[@LINE-3]]:80: note: the work uses it here
  // CHECK: :[[@LINE-4]]:12: note: its closure ends here
  // CHECK: :[[@LINE-5]]:12: note: pass the captures as parameters, or keep the lambda alive until its work ends
}

future<> loop_moves_the_closure(std::vector<int> &all, int id) {
  co_await do_for_each(all, [id](int) -> future<> { co_await flush(); use(id); });
  // CHECK: :[[@LINE-1]]:12: warning: this coroutine lambda outlives its closure, which holds its captures [async-dangling-borrow]
  // CHECK: :[[@LINE-2]]:12: note: the work is made or started here
  // CHECK: :[[@LINE-3]]:75: note: the work uses it here
  // CHECK: :[[@LINE-4]]:12: note: its closure ends here
  // CHECK: :[[@LINE-5]]:12: note: pass the captures as parameters, or keep the lambda alive until its work ends
}

future<> bounded_loop_keeps_the_closure(std::vector<int> &all, int id) {
  return max_concurrent_for_each(all, 4, [id](int) -> future<> { co_await flush(); use(id); });
}

future<> closure_lasts_for_the_statement(std::vector<int> &all, gate &running, int id) {
  co_await parallel_for_each(all, [id](int) -> future<> { co_await flush(); use(id); });
  co_await with_gate(running, [id]() -> future<> { co_await flush(); use(id); });
  co_await futurize_invoke([id]() -> future<> { co_await flush(); use(id); });
}

future<> do_with_keeps_only_the_values(int id) {
  return do_with(0, [id](int &) -> future<> { co_await flush(); use(id); });
  // CHECK: :[[@LINE-1]]:10: warning: this coroutine lambda outlives its closure, which holds its captures [async-dangling-borrow]
  // CHECK: :[[@LINE-2]]:69: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: its closure ends here
  // CHECK: :[[@LINE-4]]:10: note: pass the captures as parameters, or keep the lambda alive until its work ends
}

future<> starts_every_round_at_once(std::vector<int> all, int id) {
  return parallel_for_each(all, [&id](int) { use(id); return flush(); });
}

future<> loop_borrows_a_vector(std::vector<int> all) {
  return do_for_each(all, [](int) { return flush(); });
  // CHECK: :[[@LINE-1]]:10: warning: this work outlives 'all', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+2]]:1: note: 'all' ends here
  // CHECK: :[[@LINE-3]]:10: note: give the work a copy or a share of its own, or await its end first
}

future<> iterators_outlive_a_span(std::span<int> all) {
  return do_for_each(all, [](int) { return flush(); });
}

struct service {};

future<> other_shard_borrows(sharded<service> &shards, int id) {
  return shards.invoke_on(1, [&id](service &) { use(id); });
  // CHECK: :[[@LINE-1]]:17: warning: this work outlives 'id', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-2]]:53: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'id' ends here
  // CHECK: :[[@LINE-4]]:17: note: give the work a copy or a share of its own, or await its end first
}

future<> awaits_the_other_shard(sharded<service> &shards, int id) {
  co_await shards.invoke_on(1, [&id](service &) { use(id); });
}

future<> other_shard_keeps_the_closure(sharded<service> &shards, int id) {
  return shards.invoke_on(1, [id](service &) -> future<> { co_await flush(); use(id); });
}
