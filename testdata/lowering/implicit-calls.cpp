// Constructors, destructors and operators run whether or not the source spells
// their calls, and a virtual call on an object of known class is followed.
// RUN: %exits 1 %awaitlint %s --format=github -- -std=c++23 | FileCheck %s --implicit-check-not='{{^}}::'

#include "../Inputs/lib.h"
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>

using lib::task;
using namespace std::chrono_literals;

std::mutex mutex;
task<> flush();
task<int> count();
void stall() { std::this_thread::sleep_for(1s); }

struct Release { ~Release() { mutex.unlock(); } };
struct Releases { Release part; };
task<> released_by_trivially_built_objects() {
  mutex.lock();
  { Release release; }
  co_await flush();
  mutex.lock();
  { Releases whole; }
  co_await flush();
}

struct Hold {
  Hold() { mutex.lock(); }
  explicit Hold(std::mutex &) { mutex.lock(); }
  ~Hold() { mutex.unlock(); }
};
struct Transaction { Hold hold; };
struct Derived : Hold { using Hold::Hold; };
task<> held_by_parts() {
  {
    Transaction transaction;
    co_await flush();
    // CHECK: ::{{warning|notice}} title=async-lock-across-await,{{.*}},line=[[@LINE-1]],
  }
  co_await flush();
  {
    Derived derived(mutex);
    co_await flush();
    // CHECK: ::{{warning|notice}} title=async-lock-across-await,{{.*}},line=[[@LINE-1]],
  }
  co_await flush();
}

task<> awaited_in_an_array_size() {
  std::lock_guard guard(mutex);
  delete[] new int[co_await count()];
  // CHECK: ::{{warning|notice}} title=async-lock-across-await,{{.*}},line=[[@LINE-1]],
}

struct Key { bool operator==(const Key &) const { stall(); return true; } };
task<> compared(Key left, Key right) {
  if (left != right)
  // CHECK: ::{{warning|notice}} title=async-blocking-call,{{.*}},line=[[@LINE-1]],
    co_await flush();
}

struct SlowStart { int *begin() { stall(); return nullptr; } int *end(); };
struct SlowStep {
  struct iterator {
    void operator++() { stall(); }
    int operator*() const;
    bool operator!=(const iterator &) const;
  };
  iterator begin(), end();
};
task<> iterated(SlowStart &start, SlowStep &step) {
  for (int row : start)
  // CHECK: ::{{warning|notice}} title=async-blocking-call,{{.*}},line=[[@LINE-1]],
    co_await flush();
  for (int row : step)
  // CHECK: ::{{warning|notice}} title=async-blocking-call,{{.*}},line=[[@LINE-1]],
    co_await flush();
}

struct Base { virtual ~Base(); virtual void run(); };
struct Slow : Base { void run() override { stall(); } };
std::unique_ptr<Base> other();
task<> exact_class(bool swap) {
  std::shared_ptr<Base> known = std::make_shared<Slow>();
  known->run();
  // CHECK: ::{{warning|notice}} title=async-blocking-call,{{.*}},line=[[@LINE-1]],
  std::unique_ptr<Base> changed = std::make_unique<Slow>();
  changed = other();
  changed->run();
  co_return;
}

task<std::size_t> closure_by_reference(std::string text) {
  auto body = [text](this auto &) -> task<std::size_t> { co_return text.size(); };
  return body();
  // CHECK: ::{{warning|notice}} title=async-dangling-borrow,{{.*}},line=[[@LINE-1]],
}

task<std::size_t> closure_by_value(std::string text) {
  auto body = [text](this auto) -> task<std::size_t> { co_return text.size(); };
  return body();
}

task<> greet(std::string);
void moved_out_of_an_element(std::vector<std::string> names) {
  for (std::string &name : names)
    lib::spawn([name = std::move(name)](this auto) -> task<> {
      co_await flush();
      co_await greet(name);
    }());
}

void request(std::condition_variable &);
task<> signal_handed_out() {
  std::condition_variable answered;
  request(answered);
  std::unique_lock lock(mutex);
  answered.wait(lock);
  // CHECK: ::{{warning|notice}} title=async-blocking-call,{{.*}},line=[[@LINE-1]],
  co_return;
}
