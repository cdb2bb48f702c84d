// A library that is built on the runtime, and is compiled elsewhere.

#include <awaitlint/rt.h>

namespace lib {

struct context {
  void spawn(awaitlint::rt::Task<> &&);
};

template <class Action> struct exit_guard {
  ~exit_guard() { action(); }
  Action action;
};
template <class Action> exit_guard<Action> on_exit(Action action) {
  return {action};
}

} // namespace lib
