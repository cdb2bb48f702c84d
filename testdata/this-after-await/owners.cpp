// Work that nothing joins, on an object that its owner can destroy.
// RUN: %check_lint %s

#include "../Inputs/rt.h"

Task<int> fetch();

class Widget {
  int value = 0;
  rt::Reader in;

  Task<> bad_refresh() {
    const int got = co_await fetch();
    value = got;
    // CHECK: :[[@LINE-1]]:5: remark: this work uses its object after a suspension, when the object may be gone [async-this-after-await]
    // CHECK: :[[@LINE-3]]:21: note: the work suspends here
    // CHECK: :[[@LINE+16]]:5: note: it starts here, and nothing joins it
    // CHECK: :[[@LINE+35]]:25: note: its owner lets go of it here
    // CHECK: :[[@LINE-5]]:5: note: give the work a share or a weak pointer, or have the owner cancel and join it first
    ++value;
  }
  Task<> good_done_first() {
    ++value;
    co_await fetch();
  }
  Task<> good_joined() {
    co_await fetch();
    ++value;
  }

public:
  void show() {
    rt::spawn(bad_refresh());
    rt::spawn(good_done_first());
    rt::spawn([this]() -> Task<> {
      co_await fetch();
      ++value;
      // CHECK: :[[@LINE-1]]:7: remark: this work uses its object after a suspension, when the object may be gone [async-this-after-await]
      // CHECK: :[[@LINE-3]]:7: note: the work suspends here
      // CHECK: :[[@LINE-5]]:5: note: it starts here, and nothing joins it
      // CHECK: :[[@LINE+12]]:25: note: its owner lets go of it here
      // CHECK: :[[@LINE-5]]:7: note: give the work a share or a weak pointer, or have the owner cancel and join it first
    });
  }
  Task<> update() {
    auto running = rt::spawn(good_joined());
    co_await running;
  }
};

struct Window {
  std::unique_ptr<Widget> widget;
  void close() { widget.reset(); }
};

// Nothing destroys it.
class Service {
  int ticks = 0;
  Task<> good_tick() {
    co_await fetch();
    ++ticks;
  }

public:
  void start() { rt::spawn(good_tick()); }
};

class Stopped {
  int ticks = 0;
  Task<> good_tick() {
    co_await fetch();
    ++ticks;
  }

public:
  void start() { rt::spawn(good_tick()); }
  Task<> stop();
};

struct Careful {
  Stopped *part;
  Task<> close() {
    co_await part->stop();
    delete part;
  }
};

class Session : public std::enable_shared_from_this<Session> {
  int count = 0;
  Task<> bad_without_share() {
    co_await fetch();
    ++count;
    // CHECK: :[[@LINE-1]]:5: remark: this work uses its object after a suspension, when the object may be gone [async-this-after-await]
    // CHECK: :[[@LINE-3]]:5: note: the work suspends here
    // CHECK: :[[@LINE+17]]:5: note: it starts here, and nothing joins it
    // CHECK: :[[@LINE+14]]:31: note: other work of this class guards the object here
    // CHECK: :[[@LINE-5]]:5: note: give this work such a pointer too, from the moment that it starts
  }
  Task<> good_with_share(std::shared_ptr<Session>) {
    co_await fetch();
    ++count;
  }
  Task<> good_under_closure() {
    co_await fetch();
    ++count;
  }

public:
  void start() {
    rt::spawn(good_with_share(shared_from_this()));
    rt::spawn([self = shared_from_this()] { return self->good_under_closure(); });
    rt::spawn(bad_without_share());
  }
};

class Job {
  bool done = false;
  Task<> good_says_when_done() {
    co_await fetch();
    done = true;
  }

public:
  void start() { rt::spawn(good_says_when_done()); }
  bool is_done() const { return done; }
};

struct Sweeper {
  std::unique_ptr<Job> job;
  Widget *watched;
  void sweep() {
    watched = nullptr;
    if (job->is_done())
      job.reset();
  }
};

class Port {
  int accepted = 0;
  Task<> bad_listen() {
    co_await fetch();
    ++accepted;
    // CHECK: :[[@LINE-1]]:5: remark: this work uses its object after a suspension, when the object may be gone [async-this-after-await]
    // CHECK: :[[@LINE-3]]:5: note: the work suspends here
    // CHECK: :[[@LINE+6]]:17: note: it starts here, and nothing joins it
    // CHECK: :[[@LINE+24]]:12: note: its owner lets go of it here
    // CHECK: :[[@LINE-5]]:5: note: give the work a share or a weak pointer, or have the owner cancel and join it first
  }

public:
  void open() { rt::spawn(bad_listen()); }
  void reroute();
};

Task<> authorise(int) { co_await fetch(); }
struct Accounts {
  void load();
  Task<int> count() { co_return co_await fetch(); }
};

struct Router {
  std::unique_ptr<Port> port;
  Task<> handle(bool is_update, Port &other, Accounts &(*find)()) {
    Accounts &accounts = find();
    accounts.load();
    for (;;) {
      co_await authorise(co_await accounts.count());
      if (is_update)
        co_return other.reroute();
      port.reset();
    }
  }
};

// A share for a child is no sign that the work needs one too.
class Server;
struct Client {
  explicit Client(std::shared_ptr<Server>);
};
class Server : public std::enable_shared_from_this<Server> {
  int ticks = 0;
  std::shared_ptr<Client> last;
  Task<> good_tick() {
    co_await fetch();
    ++ticks;
  }

public:
  void start() {
    last = std::make_shared<Client>(shared_from_this());
    rt::spawn(good_tick());
  }
};
