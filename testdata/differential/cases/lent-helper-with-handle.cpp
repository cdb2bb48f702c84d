// A lent coroutine that owns a handle still loses its data when it is replaced.
// RUN: %check_lint %s

#include "../../Inputs/rt.h"

Task<> job();

Task<> read_frame(rt::Reader &reader) {
  rt::JoinHandle<> handle = rt::spawn(job());
  std::array<char, 8> frame;
  (void)co_await reader.read_exact(frame);
  (void)co_await handle;
}

Task<> bad_replaced(rt::Reader reader) {
  Task<> reading = read_frame(reader);
  for (;;) {
    co_await rt::select(reading, rt::sleep(1s));
    // CHECK: :[[@LINE-1]]:14: warning: the work that loses this race keeps running, and nothing can stop or join it [async-timeout-drops-handle]
    // CHECK: :[[@LINE-4]]:20: note: through this call of 'read_frame'
    // CHECK: :[[@LINE-12]]:29: note: the work starts here
    // CHECK: :[[@LINE+8]]:5: note: 'reading' is dropped here, with no abort, join or detach
    // CHECK: :[[@LINE-5]]:14: note: abort the work when it loses, and await its end
    // CHECK: :[[@LINE-6]]:25: warning: 'read_frame' can be cancelled halfway, and 'reader' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-9]]:20: note: through this call of 'read_frame'
    // CHECK: :[[@LINE-15]]:25: note: 'read_exact' is the step that loses
    // CHECK: :[[@LINE+3]]:15: note: through this call of 'read_frame'
    // CHECK: :[[@LINE-17]]:25: note: 'reader' is used again here
    // CHECK: :[[@LINE-11]]:25: note: pass a variable from outside the loop, and replace it only when it wins; or move it to a task of its own
    reading = read_frame(reader);
  }
}
