// Loops with one await outside the `try`.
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

Task<int> height();
Task<> rest() { co_await rt::sleep(1s); }

Task<> bad_poll(Transaction &update) {
  for (;;) {
    co_await rest();
    if (co_await height() == 0)
    // CHECK: :[[@LINE-1]]:18: warning: a failure of 'height' ends this background loop, which survives those of its other work [async-lost-exception]
    // CHECK: :[[@LINE+5]]:5: note: the loop's 'try' ends here
    // CHECK: :[[@LINE-3]]:18: note: move the await into the 'try'
      continue;
    try {
      co_await update.commit();
    } catch (int) {
    }
  }
}

Task<> good_sleeps_only_after_a_failure(Transaction &update) {
  for (;;) {
    co_await height();
    try {
      co_await update.commit();
      continue;
    } catch (int) {
    }
    co_await rest();
  }
}

Task<> report(std::exception_ptr);
Task<> good_handler_leaves_a_note(Transaction &update) {
  for (;;) {
    std::exception_ptr failure;
    try {
      co_await update.commit();
    } catch (...) {
      failure = std::current_exception();
    }
    if (failure)
      co_await report(failure);
    co_await rest();
  }
}

Task<> wait_a_while();
Task<> good_pause_out_of_sight(Transaction &update) {
  for (;;) {
    try {
      co_await update.commit();
    } catch (int) {
    }
    co_await wait_a_while();
  }
}

Task<bool> is_wanted();
Task<std::optional<int>> try_height();
Task<> good_condition_and_status(Transaction &update) {
  while (co_await is_wanted()) {
    co_await rest();
    if (!co_await try_height())
      continue;
    try {
      co_await update.commit();
    } catch (int) {
    }
  }
}

void start(Transaction &update) {
  rt::spawn(good_pause_of_the_reactor(update));
  rt::spawn(good_handler_goes_on_outside(update));
  rt::spawn(good_pause(update));
  rt::spawn(bad_poll(update));
  rt::spawn(good_handler_leaves_a_note(update));
  rt::spawn(good_pause_out_of_sight(update));
  rt::spawn(good_condition_and_status(update));
  rt::spawn(good_sleeps_only_after_a_failure(update));
}
