// Who counts as another task: one that the reader spawns, but no accessor.
// RUN: %check_lint %s --checks=-*,async-invalidated-across-await

#include "../Inputs/rt.h"
#include <ostream>

Task<> refresh(int);

class Devices {
  std::map<int, int> known;
  Task<> watch() {
    co_await rt::sleep(1s);
    known.erase(1);
  }

public:
  Task<> bad_spawns_its_rival() {
    rt::spawn(watch());
    for (auto &[id, state] : known)
    // CHECK: :[[@LINE-1]]:5: remark: this loop over 'known' goes on after a suspension, during which another task can invalidate its iterator [async-invalidated-across-await]
    // CHECK: :[[@LINE+4]]:7: note: the task suspends here
    // CHECK: :[[@LINE-4]]:15: note: through this call of 'watch'
    // CHECK: :[[@LINE-10]]:11: note: 'bad_spawns_its_rival' erases from it here
    // CHECK: :[[@LINE-5]]:5: note: loop over a copy, or take an async lock that every writer takes too
      co_await refresh(id);
  }
};

struct Flows {
  std::map<int, int> pending;
  void finish(int id) { pending.erase(id); }
  Task<> bad_erase() {
    auto found = pending.find(1);
    co_await refresh(1);
    pending.erase(found);
    // CHECK: :[[@LINE-1]]:19: remark: an iterator into 'pending' is used after a suspension, during which another task can invalidate it [async-invalidated-across-await]
    // CHECK: :[[@LINE-4]]:26: note: it is taken here
    // CHECK: :[[@LINE-4]]:5: note: the task suspends here
    // CHECK: :[[@LINE-8]]:33: note: 'finish' erases from it here
    // CHECK: :[[@LINE-5]]:19: note: copy what is needed before the await, or look it up again afterwards
  }
};

struct Resolver {
  std::vector<int> servers;
  std::unique_ptr<int> link;
  void set_servers(const std::vector<int> &all) { servers = all; }
  std::unique_ptr<int> release() { return std::move(link); }
  Task<> good_setter() {
    for (int server : servers)
      co_await refresh(server);
  }
  Task<> good_hand_over() {
    if (!link)
      co_return;
    co_await refresh(1);
    co_await refresh(*link);
  }
};

struct BrowserPrivate {
  std::shared_ptr<int> current;
};
struct Browser {
  BrowserPrivate *d;
  void back() { d->current.reset(); }
  Task<> bad_private_part() {
    if (!d->current)
      co_return;
    co_await refresh(1);
    co_await refresh(*d->current);
    // CHECK: :[[@LINE-1]]:22: remark: 'd.current' is followed after a suspension, during which another task can reset it [async-invalidated-across-await]
    // CHECK: :[[@LINE-5]]:10: note: it is tested here
    // CHECK: :[[@LINE-4]]:5: note: the task suspends here
    // CHECK: :[[@LINE-9]]:28: note: 'back' resets it here
    // CHECK: :[[@LINE-5]]:22: note: test it again after the await, or keep a share of its object in a local
  }
};

struct Upstream {
  std::shared_ptr<int> session;
  void drop() { session.reset(); }
  Task<> good_only_prints_it(std::ostream &log) {
    if (!session)
      co_return;
    co_await refresh(1);
    log << session.get();
  }
};

// A function that only passes a task on is a step of its caller.
class Mirror {
  std::vector<int> files;

public:
  Task<> prune_later() {
    files.clear();
    return refresh(0);
  }
  Task<> good_own_step() {
    for (int file : files)
      co_await refresh(file);
    co_await prune_later();
  }
};
