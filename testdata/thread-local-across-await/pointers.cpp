// Pointers into a thread's own storage that are used after a suspension.
// RUN: %check_lint %s

#include "../Inputs/rt.h"

struct Context {
  std::string user;
  int depth = 0;
};

thread_local Context context;
thread_local std::string scratch;
thread_local std::vector<Context> stack;
thread_local std::map<int, Context> by_id;
thread_local std::unique_ptr<Context> owned;
thread_local Context *current;
Context shared;

Task<> flush();
Task<> send(std::string_view text);
Task<> send_copy(std::string text);
void log(std::string_view text);
void count(int number);

Task<> bad_reference() {
  Context &mine = context;
  co_await flush();
  ++mine.depth;
  // CHECK: :[[@LINE-1]]:3: warning: 'mine' refers to thread-local 'context' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-3]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-3]]:3: note: copy what is needed into the coroutine's frame before it suspends
  ++mine.depth;
}

Task<> bad_pointer_to_a_member() {
  const int *depth = &context.depth;
  co_await flush();
  count(*depth);
  // CHECK: :[[@LINE-1]]:9: warning: 'depth' refers to thread-local 'context' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-3]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-3]]:9: note: copy what is needed into the coroutine's frame before it suspends
}

Task<> bad_view() {
  const std::string_view text = scratch;
  co_await flush();
  log(text);
  // CHECK: :[[@LINE-1]]:3: warning: this refers to thread-local 'scratch' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-3]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-3]]:3: note: copy what is needed into the coroutine's frame before it suspends
}

Context &local_context() {
  static thread_local Context instance;
  return instance;
}

Task<> bad_from_a_function() {
  Context &mine = local_context();
  co_await flush();
  count(mine.depth);
  // CHECK: :[[@LINE-1]]:9: warning: 'mine' refers to thread-local 'instance' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-3]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-3]]:9: note: copy what is needed into the coroutine's frame before it suspends
}

Task<> bad_element() {
  Context &top = stack.back();
  co_await flush();
  count(top.depth);
  // CHECK: :[[@LINE-1]]:9: warning: 'top' refers to thread-local 'stack' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-3]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-3]]:9: note: copy what is needed into the coroutine's frame before it suspends
}

Task<> bad_iterator() {
  const auto found = by_id.find(1);
  co_await flush();
  count(found->second.depth);
  // CHECK: :[[@LINE-1]]:9: warning: 'found' refers to thread-local 'by_id' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-3]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-3]]:9: note: copy what is needed into the coroutine's frame before it suspends
}

Task<> bad_owned_object() {
  Context *mine = owned.get();
  co_await flush();
  count(mine->depth);
  // CHECK: :[[@LINE-1]]:9: warning: 'mine' refers to thread-local 'owned' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-3]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-3]]:9: note: copy what is needed into the coroutine's frame before it suspends
}

Task<> bad_loop_over_it() {
  for (const Context &each : stack)
  // CHECK: :[[@LINE-1]]:3: warning: this refers to thread-local 'stack' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE+2]]:5: note: the coroutine suspends here
  // CHECK: :[[@LINE-3]]:3: note: copy what is needed into the coroutine's frame before it suspends
    co_await send_copy(each.user);
}

Task<> bad_handed_to_a_call() {
  co_await send(scratch);
  // CHECK: :[[@LINE-1]]:3: warning: the awaited work uses thread-local 'scratch' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-2]]:3: note: copy what is needed into the coroutine's frame before it suspends
}

Task<> bad_handed_to_an_operation(rt::Writer &out) {
  (void)co_await out.write_all(scratch);
  // CHECK: :[[@LINE-1]]:9: warning: the awaited work uses thread-local 'scratch' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-2]]:9: note: copy what is needed into the coroutine's frame before it suspends
}

Task<> log_later(const std::string &text) {
  co_await flush();
  log(text);
}

Task<> bad_handed_to_a_coroutine() {
  co_await log_later(scratch);
  // CHECK: :[[@LINE-1]]:12: warning: the awaited work uses thread-local 'scratch' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-6]]:7: note: it is used here
  // CHECK: :[[@LINE-8]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-4]]:12: note: copy what is needed into the coroutine's frame before it suspends
}

Task<> bad_next_round() {
  Context &mine = context;
  for (int round = 0; round != 3; ++round) {
    count(mine.depth);
    // CHECK: :[[@LINE-1]]:11: warning: 'mine' refers to thread-local 'context' after a suspension, when another task or thread may have it [async-thread-local-across-await]
    // CHECK: :[[@LINE+2]]:5: note: the coroutine suspends here
    // CHECK: :[[@LINE-3]]:11: note: copy what is needed into the coroutine's frame before it suspends
    co_await flush();
  }
}

Task<> good_used_before() {
  Context &mine = context;
  ++mine.depth;
  co_await flush();
}

Task<> good_taken_again() {
  Context *mine = &context;
  co_await flush();
  mine = &context;
  ++mine->depth;
}

Task<> good_by_name() {
  ++context.depth;
  co_await flush();
  --context.depth;
}

Task<> good_copy() {
  const Context mine = context;
  co_await flush();
  count(mine.depth);
}

Task<> good_copy_of_an_element() {
  const Context top = stack.back();
  co_await flush();
  count(top.depth);
}

Task<> good_handed_by_value() { co_await send_copy(scratch); }

Task<> good_pointee_is_not_owned() {
  Context *saved = current;
  co_await flush();
  current = saved;
  count(saved->depth);
}

Task<bool> good_address_only() {
  const Context *before = &context;
  co_await flush();
  co_return before == &context;
}

Task<> good_global() {
  Context &all = shared;
  co_await flush();
  count(all.depth);
}

Task<> good_new_in_each_round() {
  for (int round = 0; round != 3; ++round) {
    Context &mine = local_context();
    count(mine.depth);
    co_await flush();
  }
}

Task<> good_other_branch(bool slow) {
  Context &mine = context;
  if (slow)
    co_await flush();
  else
    count(mine.depth);
}

Task<> log_first(const std::string &text) {
  log(text);
  co_await flush();
}

Task<> good_callee_is_done_with_it() { co_await log_first(scratch); }

thread_local std::map<int, int> answers;

Task<> bad_iterator_from_an_insertion(int key) {
  const auto [entry, is_new] = answers.try_emplace(key);
  co_await flush();
  entry->second = key;
  // CHECK: :[[@LINE-1]]:3: warning: this refers to thread-local 'answers' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-3]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-3]]:3: note: copy what is needed into the coroutine's frame before it suspends
}
