// The change must be one that another task can make meanwhile.
// RUN: %check_lint %s

#include "../Inputs/rt.h"

Task<> flush();

class FilledOnce {
  std::vector<int> items;

public:
  FilledOnce() { items.push_back(1); }
  ~FilledOnce() { items.clear(); }
  void init() { items.push_back(2); }
  void set(int at) { items[at] = 0; }
  Task<> good() {
    for (const int each : items)
      co_await flush();
  }
};

struct SameName {
  std::vector<int> items;
  void add() { items.push_back(1); }
  Task<> idle() { co_return; }
};

class OneTask {
  std::vector<int> batch;

  Task<> fill() {
    co_await flush();
    batch.push_back(1);
  }
  Task<> good_drain() {
    for (const int each : batch)
      co_await flush();
    batch.clear();
  }

public:
  Task<> run() {
    for (;;) {
      co_await fill();
      co_await good_drain();
    }
  }
};

class Locked {
  rt::Mutex mutex;
  std::vector<int> guarded, loose;

  void append() { guarded.push_back(1); }

public:
  Task<> add() {
    loose.push_back(1);
    const auto turn = co_await mutex.lock();
    append();
  }
  Task<> good() {
    const auto turn = co_await mutex.lock();
    for (const int each : guarded)
      co_await flush();
  }
  Task<> bad() {
    const auto turn = co_await mutex.lock();
    for (const int each : loose)
    // CHECK: :[[@LINE-1]]:5: remark: this loop over 'loose' goes on after a suspension, during which another task can invalidate its iterator [async-invalidated-across-await]
    // CHECK: :[[@LINE+3]]:7: note: the task suspends here
    // CHECK: :[[@LINE-14]]:11: note: 'add' adds to it here
    // CHECK: :[[@LINE-4]]:5: note: loop over a copy, or take an async lock that every writer takes too
      co_await flush();
  }
};

struct Peer {
  void ping();
};

class Link {
  std::unique_ptr<Peer> owned;
  std::shared_ptr<Peer> shared;
  std::optional<Peer> spare;
  Peer *kept = nullptr;
  bool closed = false;

public:
  void close() {
    closed = true;
    owned.reset();
    shared = nullptr;
    spare = std::nullopt;
  }
  void adopt(Peer &other) { kept = &other; }

  Task<> bad_unique() {
    if (!owned)
      co_return;
    co_await flush();
    owned->ping();
    // CHECK: :[[@LINE-1]]:5: remark: 'owned' is followed after a suspension, during which another task can reset it [async-invalidated-across-await]
    // CHECK: :[[@LINE-5]]:10: note: it is tested here
    // CHECK: :[[@LINE-4]]:5: note: the task suspends here
    // CHECK: :[[@LINE-14]]:11: note: 'close' resets it here
    // CHECK: :[[@LINE-5]]:5: note: test it again after the await, or keep a share of its object in a local
  }
  Task<> bad_optional() {
    if (spare.has_value()) {
      co_await flush();
      spare->ping();
      // CHECK: :[[@LINE-1]]:7: remark: 'spare' is followed after a suspension, during which another task can reset it [async-invalidated-across-await]
      // CHECK: :[[@LINE-4]]:9: note: it is tested here
      // CHECK: :[[@LINE-4]]:7: note: the task suspends here
      // CHECK: :[[@LINE-22]]:5: note: 'close' resets it here
      // CHECK: :[[@LINE-5]]:7: note: test it again after the await, or keep a share of its object in a local
    }
  }
  Task<> good_second_test() {
    while (shared) {
      shared->ping();
      co_await flush();
    }
  }
  Task<> good_flag_of_the_writer() {
    if (!shared)
      co_return;
    co_await flush();
    if (!closed)
      shared->ping();
  }
  Task<> good_local_share() {
    if (!shared)
      co_return;
    const auto peer = shared;
    co_await flush();
    peer->ping();
  }
  Task<> good_never_reset() {
    if (!kept)
      co_return;
    co_await flush();
    kept->ping();
  }
};

struct Counted {
  struct Entry {
    int users = 0, hits = 0;
  };
  std::map<int, Entry> entries;

  void release(int key) {
    if (--entries.at(key).users == 0)
      entries.erase(key);
  }
  Task<> good_counts_itself(int key) {
    Entry &entry = entries.at(key);
    ++entry.users;
    co_await flush();
    ++entry.hits;
  }
  Task<> bad_does_not(int key) {
    Entry &entry = entries.at(key);
    co_await flush();
    ++entry.hits;
    // CHECK: :[[@LINE-1]]:5: remark: a reference into 'entries' is used after a suspension, during which another task can invalidate it [async-invalidated-across-await]
    // CHECK: :[[@LINE-4]]:28: note: it is taken here
    // CHECK: :[[@LINE-4]]:5: note: the task suspends here
    // CHECK: :[[@LINE-15]]:15: note: 'release' erases from it here
    // CHECK: :[[@LINE-5]]:5: note: copy what is needed before the await, or look it up again afterwards
  }
};

class Drained {
  rt::JoinSet<> tasks;
  std::vector<int> items;

  void forget() { items.clear(); }

public:
  Task<> stop() {
    co_await tasks.shutdown();
    forget();
  }
  Task<> good() {
    for (const int each : items)
      co_await flush();
  }
};

struct Plan {
  std::vector<int> steps;
  Task<> add(int step) { co_return steps.push_back(step); }
};
Task<> good_value_built_for_the_call(const Plan &plan) {
  for (const int each : plan.steps)
    co_await flush();
}

struct Stage {
  std::vector<int> steps;
  void skip() { steps.pop_back(); }
  Task<> good_local_of_its_caller() {
    for (const int each : steps)
      co_await flush();
  }
};
Task<> run_stage() {
  Stage stage;
  stage.skip();
  co_await stage.good_local_of_its_caller();
}

struct Slots {
  struct Slot {
    std::optional<int> tenant;
    int visits = 0;
  };
  std::map<int, Slot> slots;
  std::optional<int> draft;

  void trim(int key) {
    if (!slots.at(key).tenant)
      slots.erase(key);
    draft.reset();
  }
  Task<> good_only_empty_ones_go(int key) {
    Slot &slot = slots.at(key);
    if (!slot.tenant)
      co_return;
    co_await flush();
    ++slot.visits;
  }
  Task<int> good_last_user() {
    if (!draft)
      co_return 0;
    co_await flush();
    const int value = *draft;
    draft.reset();
    co_return value;
  }
};

struct LogLine {
  explicit LogLine(int level);
  ~LogLine() {
    if (is_shown)
      write();
  }
  void write();
  bool is_shown;
};

// A flag of a local that both parties test is no handshake.
struct Logged {
  std::vector<int> items;
  void drop() {
    LogLine{1};
    items.pop_back();
  }
  Task<> bad() {
    LogLine{1};
    for (const int each : items)
    // CHECK: :[[@LINE-1]]:5: remark: this loop over 'items' goes on after a suspension, during which another task can invalidate its iterator [async-invalidated-across-await]
    // CHECK: :[[@LINE+3]]:7: note: the task suspends here
    // CHECK: :[[@LINE-7]]:11: note: 'drop' erases from it here
    // CHECK: :[[@LINE-4]]:5: note: loop over a copy, or take an async lock that every writer takes too
      co_await flush();
  }
};

// The operands of a join run beside each other, though one task awaits them.
class Joined {
  std::vector<int> items;
  Task<> fill() {
    co_await flush();
    items.push_back(1);
  }
  Task<> bad() {
    for (const int each : items)
    // CHECK: :[[@LINE-1]]:5: remark: this loop over 'items' goes on after a suspension, during which another task can invalidate its iterator [async-invalidated-across-await]
    // CHECK: :[[@LINE+4]]:7: note: the task suspends here
    // CHECK: :[[@LINE+7]]:32: note: through this call of 'fill'
    // CHECK: :[[@LINE-7]]:11: note: 'run' adds to it here
    // CHECK: :[[@LINE-5]]:5: note: loop over a copy, or take an async lock that every writer takes too
      co_await flush();
  }

public:
  Task<> run() { co_await join(fill(), bad()); }
};

class TwoEntryPoints {
  std::vector<int> pending;
  Task<> bad_prune() {
    for (const int each : pending)
    // CHECK: :[[@LINE-1]]:5: remark: this loop over 'pending' goes on after a suspension, during which another task can invalidate its iterator [async-invalidated-across-await]
    // CHECK: :[[@LINE+3]]:7: note: the task suspends here
    // CHECK: :[[@LINE+9]]:13: note: 'finish' erases from it here
    // CHECK: :[[@LINE-4]]:5: note: loop over a copy, or take an async lock that every writer takes too
      co_await flush();
  }

public:
  Task<> begin() { co_await bad_prune(); }
  Task<> finish() {
    co_await bad_prune();
    pending.pop_back();
  }
};
