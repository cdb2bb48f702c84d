// Another library in the namespace `coro` doesn't get libcoro's model.
// RUN: %check_lint %s
// RUN: %check_lint %s --prefixes=LIBCORO -- -DLIBCORO

#include "../Inputs/stand-in.h"

namespace coro {
#ifdef LIBCORO
namespace detail {
struct promise_base {
  struct final_awaitable {};
};
} // namespace detail
#endif
struct task : stand_in::task<task, void> {};
task when_any(task, task);
} // namespace coro

coro::task work();

coro::task races() {
  co_await coro::when_any(work(), work());
  // LIBCORO: :[[@LINE-1]]:12: warning: the work that loses this race keeps running
  // LIBCORO: note: the work starts here
  // LIBCORO: note: use the operation's own time limit
}
