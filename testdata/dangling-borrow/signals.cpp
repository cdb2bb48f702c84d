// Work is joined through a future, or stopped through a token, of the user's own.
// RUN: %check_lint %s

#include "../Inputs/rt.h"
#include <algorithm>

struct Future {
  Task<> wait();
};
struct Promise {
  Future future() noexcept;
  void fulfil();
};
Task<> fill(int &total, Promise done);
Task<> count(int &total);

Task<> good_future() {
  int total = 0;
  Promise done;
  auto result = done.future();
  rt::spawn(fill(total, std::move(done)));
  co_await result.wait();
}

Task<> good_futures() {
  int total = 0;
  std::vector<Future> results;
  for (int part = 0; part != 3; ++part) {
    Promise done;
    results.push_back(done.future());
    rt::spawn(fill(total, std::move(done)));
  }
  for (Future &each : results)
    co_await each.wait();
}

Task<> bad_future_of_another_promise() {
  int total = 0;
  Promise done, other;
  auto result = other.future();
  rt::spawn(fill(total, std::move(done)));
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'total', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+3]]:1: note: 'total' ends here
  // CHECK: :[[@LINE-3]]:3: note: give the work a copy or a share of its own, or await its end first
  co_await result.wait();
}

struct Token {
  bool stop_requested() const;
  bool stop_possible() const;
};
struct Source {
  Token get_token() const;
  bool request_stop();
};
Task<> pause(Token);

template <bool Stops> struct Watchdog {
  Source source;
  bool barked = false;
  Task<> watch(Token token) {
    co_await pause(token);
    barked = true;
  }
  Watchdog() { rt::spawn(watch(source.get_token())); }
  ~Watchdog() {
    if constexpr (Stops)
      source.request_stop();
  }
};

Task<> good_destructor_stops() {
  Watchdog<true> dog;
  co_await rt::sleep(1s);
}

Task<> bad_destructor_forgets() {
  Watchdog<false> dog;
  // CHECK: :[[@LINE-1]]:19: warning: this work outlives 'dog', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-15]]:16: note: the work is made or started here
  // CHECK: :[[@LINE-18]]:5: note: the work uses it here
  // CHECK: :[[@LINE+3]]:1: note: 'dog' ends here
  // CHECK: :[[@LINE-5]]:19: note: give the work a copy or a share of its own, or await its end first
  co_await rt::sleep(1s);
}

struct Request {
  int method = 0;
  bool writes = [this] { return method != 0; }();
};
Task<> send(Request);

void good_default_initialiser_has_its_own_this() {
  rt::spawn([](int method) -> Task<> { co_await send({.method = method}); }(1));
}

struct Alarm {
  bool rang = false;
  Task<> ring() {
    co_await rt::sleep(1s);
    rang = true;
  }
  Alarm() { rt::spawn(ring()); }
  Task<> done();
  Task<> retire() { return done(); }
};
int height();

Task<> good_owner_retires_its_work() {
  Alarm alarm;
  height();
  co_await alarm.retire();
}

struct Watch {
  static Task<> raise_later(bool &flag) {
    co_await rt::sleep(1s);
    flag = true;
  }
  explicit Watch(bool &flag) { rt::spawn(raise_later(flag)); }
  Task<> retire();
};
Task<> good_maker_retires_work_on_another_local() {
  bool expired = false;
  Watch watch(expired);
  co_await watch.retire();
}

struct Mail {
  std::string account;
  bool operator==(const Mail &) const = default;
};
void log(const std::string &);
Task<> deliver(const Mail &mail) {
  log(mail.account);
  co_await rt::sleep(1s);
  log(mail.account);
}
void bad_element(std::vector<Mail> all) {
  const auto due = std::find(all.begin(), all.end(), Mail());
  rt::spawn(deliver(*due));
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'all', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-6]]:3: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'all' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}
