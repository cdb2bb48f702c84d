// Loops whose one await outside the `try` is no work of theirs.
// RUN: %check_lint %s --checks=-*,async-lost-exception

#include "../Inputs/rt.h"

struct Transaction {
  Task<> commit();
  Task<> on_error(int);
};
Task<> delay(double seconds);

Task<> good_handler_goes_on_outside(Transaction &update) {
  for (;;) {
    int error = 0;
    try {
      co_await update.commit();
      co_return;
    } catch (int code) {
      error = code;
    }
    co_await update.on_error(error);
  }
}

Task<> good_pause(Transaction &update) {
  for (;;) {
    try {
      co_await update.commit();
    } catch (int) {
    }
    co_await delay(1);
  }
}

struct Reactor {
  virtual Task<> timer(double seconds) = 0;
};
extern Reactor *reactor;
inline Task<> pause(double seconds) { return reactor->timer(seconds); }

Task<> good_pause_of_the_reactor(Transaction &update) {
  for (;;) {
    try {
      co_await update.commit();
    } catch (int) {
    }
    co_await pause(1);
  }
}

void start(Transaction &update) {
  rt::spawn(good_pause_of_the_reactor(update));
  rt::spawn(good_handler_goes_on_outside(update));
  rt::spawn(good_pause(update));
}
