// Values that live in a union, in raw storage or in an optional with a promise.
// RUN: %check_lint %s

#include "../Inputs/lib.h"
#include <new>

using namespace lib;

task<> print(const std::string &text);

struct Slot {
  explicit Slot(const std::string &text) : text(&text) {}
  union {
    const std::string *text;
    long raw;
  };
};

void bad_pointer_in_an_anonymous_union(std::string name) {
  Slot slot(name);
  spawn(print(*slot.text));
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'name', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+2]]:1: note: 'name' ends here
  // CHECK: :[[@LINE-3]]:3: note: give the work a copy or a share of its own, or await its end first
}

void bad_object_made_in_place() {
  alignas(std::string) char storage[sizeof(std::string)];
  const std::string *name = new (storage) std::string("name");
  spawn(print(*name));
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'storage', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE+2]]:1: note: 'storage' ends here
  // CHECK: :[[@LINE-3]]:3: note: give the work a copy or a share of its own, or await its end first
}

void good_object_made_on_the_heap() { spawn(print(*new std::string("name"))); }

template <class T> struct maybe {
  using promise_type = detail::promise<maybe, T, std::suspend_always>;
  ~maybe();
  T &operator*();
};
maybe<int> parse();

void good_optional_with_a_promise_is_no_task() { parse(); }

struct Node {
  Node *next;
  std::vector<int> items;
};

// The container is as far behind pointers as a place can be.
task<> ok_size_at_the_bound(Node *first, const std::string &text) {
  if (first->next->next->next->items.empty())
    co_await print(text);
}
