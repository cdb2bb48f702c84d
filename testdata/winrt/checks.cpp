// RUN: %check_lint %s -- -I %S/Inputs

#include <page.h>
#include <winrt/base.h>
using namespace winrt;
using namespace winrt::Windows::Foundation;
using namespace std::chrono_literals;

IAsyncOperation<int> load();
IAsyncAction handle(int);
fire_and_forget notify(int);
void show(const hstring &);

// async-timeout-drops-handle

IAsyncAction abandons_the_loser() {
  co_await when_any(handle(0), handle(1));
  // CHECK: :[[@LINE-1]]:12: warning: the work that loses this race keeps running, and nothing can stop or join it [async-timeout-drops-handle]
  // CHECK: :[[@LINE-2]]:32: note: the work starts here
  // CHECK: :[[@LINE-3]]:12: note: name each operation, and call 'Cancel' on it after the race
}

IAsyncAction cancels_the_loser() {
  auto first = handle(0), second = handle(1);
  co_await when_any(first, second);
  first.Cancel();
  second.Cancel();
}

// async-unbounded-spawn

IAsyncAction starts_without_end() {
  for (;;)
    notify(co_await load());
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each round of the loop, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: nothing here bounds this loop
    // CHECK: :[[@LINE-3]]:5: note: count the operations in flight and shed work at a limit, or await each
}

IAsyncAction awaits_each_round() {
  for (;;)
    co_await handle(co_await load());
}

// async-lock-across-await

IAsyncAction holds_a_lock(slim_mutex &mutex) {
  const slim_lock_guard guard(mutex);
  co_await load();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:25: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

IAsyncAction asks_for_the_token(slim_mutex &mutex) {
  const slim_lock_guard guard(mutex);
  co_await get_cancellation_token();
}

// async-await-after-completion

IAsyncAction sets_a_second_handler() {
  auto pending = handle(0);
  co_await pending;
  co_await pending;
  // CHECK: :[[@LINE-1]]:3: warning: 'pending' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:3: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

IAsyncAction awaits_after_a_race() {
  auto first = handle(0), second = handle(1);
  co_await when_any(first, second);
  second.Cancel();
  co_await first;
  // CHECK: :[[@LINE-1]]:3: warning: 'first' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-4]]:21: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:3: note: keep the first result, or make a new task
}

IAsyncOperation<int> reads_joined_results() {
  auto first = load(), second = load();
  co_await when_all(first, second);
  co_return first.GetResults() + second.GetResults();
}

// async-blocking-call

IAsyncOperation<int> gets_in_a_coroutine() {
  co_return load().get();
  // CHECK: :[[@LINE-1]]:20: warning: 'get' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:20: note: await the operation, or await 'resume_background' first
}

IAsyncOperation<int> gets_in_the_background() {
  co_await resume_background();
  co_await handle(0);
  co_return load().get();
}

IAsyncOperation<int> gets_after_a_timer() {
  co_await resume_after(1s);
  co_return load().get();
}

IAsyncOperation<int> gets_back_in_the_foreground(dispatcher window) {
  co_await resume_background();
  co_await resume_foreground(window);
  co_return load().get();
  // CHECK: :[[@LINE-1]]:20: warning: 'get' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:20: note: await the operation, or await 'resume_background' first
}

IAsyncOperation<int> own_header_is_read() {
  co_return App::implementation::read_now(load());
  // CHECK: :[[@LINE-1]]:13: warning: 'read_now' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: page.h:{{[0-9]+}}:18: note: 'get' blocks here
  // CHECK: :[[@LINE-3]]:13: note: await the operation, or await 'resume_background' first
}

// async-dangling-borrow

fire_and_forget show_later(const hstring &text) {
  co_await resume_background();
  show(text);
}

void lends_a_parameter(hstring text) {
  show_later(text);
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'text', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-6]]:3: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'text' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

void closure_ends_first(hstring text) {
  [text]() -> fire_and_forget {
  // CHECK: :[[@LINE-1]]:3: warning: this coroutine lambda outlives its closure, which holds its captures [async-dangling-borrow]
  // CHECK: :[[@LINE+4]]:5: note: the work uses it here
  // CHECK: :[[@LINE+4]]:5: note: its closure ends here
  // CHECK: :[[@LINE-4]]:3: note: pass the captures as parameters, or keep the lambda alive until its work ends
    co_await resume_background();
    show(text);
  }();
}

IAsyncAction show_and_report(const hstring &text) {
  co_await resume_background();
  show(text);
}

void waits_for_the_borrower(hstring text) { show_and_report(text).get(); }

IAsyncAction joins_copies_of_the_borrowers(hstring text) {
  auto first = show_and_report(text), second = show_and_report(text);
  co_await when_all(first, second);
}

struct page : implements<page> {
  fire_and_forget refresh() {
    auto lifetime = get_strong();
    count = co_await load();
  }
  int count;
};

void page_keeps_itself() { make_self<page>()->refresh(); }

IAsyncAction gets_what_the_join_has_finished() {
  auto first = load(), second = load();
  co_await when_all(first, second);
  first.get();
}
