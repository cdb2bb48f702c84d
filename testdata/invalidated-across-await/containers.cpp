// Each container has its own rules, and each use its own form.
// RUN: %check_lint %s

#include "../Inputs/rt.h"
#include <algorithm>
#include <deque>
#include <ranges>
#include <unordered_map>

Task<> flush();
void show(int);

struct Growing {
  std::vector<int> flat;
  std::vector<std::unique_ptr<int>> boxed;
  std::deque<int> chunks;
  std::map<int, int> tree;
  std::unordered_map<int, int> hashed;
  std::string text;

  void add(int value) {
    flat.push_back(value);
    boxed.push_back(std::make_unique<int>(value));
    chunks.push_back(value);
    tree.emplace(value, value);
    hashed[value] = value;
    text += '.';
  }

  Task<> bad_reference_into_vector() {
    const int &first = flat.front();
    co_await flush();
    show(first);
    // CHECK: :[[@LINE-1]]:10: remark: a reference into 'flat' is used after a suspension, during which another task can invalidate it [async-invalidated-across-await]
    // CHECK: :[[@LINE-4]]:29: note: it is taken here
    // CHECK: :[[@LINE-4]]:5: note: the task suspends here
    // CHECK: :[[@LINE-15]]:10: note: 'add' adds to it here
    // CHECK: :[[@LINE-5]]:10: note: copy what is needed before the await, or look it up again afterwards
  }
  Task<> bad_iterator_into_hash_map() {
    const auto found = hashed.find(1);
    co_await flush();
    show(found->second);
    // CHECK: :[[@LINE-1]]:10: remark: an iterator into 'hashed' is used after a suspension, during which another task can invalidate it [async-invalidated-across-await]
    // CHECK: :[[@LINE-4]]:31: note: it is taken here
    // CHECK: :[[@LINE-4]]:5: note: the task suspends here
    // CHECK: :[[@LINE-21]]:5: note: 'add' adds to it here
    // CHECK: :[[@LINE-5]]:10: note: copy what is needed before the await, or look it up again afterwards
  }
  Task<> bad_loop_over_deque() {
    for (const int each : chunks)
    // CHECK: :[[@LINE-1]]:5: remark: this loop over 'chunks' goes on after a suspension, during which another task can invalidate its iterator [async-invalidated-across-await]
    // CHECK: :[[@LINE+3]]:7: note: the task suspends here
    // CHECK: :[[@LINE-30]]:12: note: 'add' adds to it here
    // CHECK: :[[@LINE-4]]:5: note: loop over a copy, or take an async lock that every writer takes too
      co_await flush();
  }
  Task<> bad_loop_with_iterator() {
    for (auto next = flat.begin(); next != flat.end(); ++next)
    // CHECK: :[[@LINE-1]]:56: remark: an iterator into 'flat' is used after a suspension, during which another task can invalidate it [async-invalidated-across-await]
    // CHECK: :[[@LINE-2]]:27: note: it is taken here
    // CHECK: :[[@LINE+3]]:7: note: the task suspends here
    // CHECK: :[[@LINE-41]]:10: note: 'add' adds to it here
    // CHECK: :[[@LINE-5]]:56: note: copy what is needed before the await, or look it up again afterwards
      co_await flush();
  }
  Task<> bad_view_in_awaited_write(rt::Writer &out) {
    co_await out.write_all(text);
    // CHECK: :[[@LINE-1]]:5: remark: a view of 'text' is used after a suspension, during which another task can invalidate it [async-invalidated-across-await]
    // CHECK: :[[@LINE-2]]:28: note: it is taken here
    // CHECK: :[[@LINE-3]]:5: note: the task suspends here
    // CHECK: :[[@LINE-45]]:10: note: 'add' adds to it here
    // CHECK: :[[@LINE-5]]:5: note: copy what is needed before the await, or look it up again afterwards
  }

  Task<> good_references_that_stay() {
    const int &front = chunks.front();
    const int &value = hashed.find(1)->second;
    const int &inner = *boxed.front();
    const auto found = tree.find(1);
    co_await flush();
    show(front + value + inner + found->second);
  }
  Task<> good_copy_and_index() {
    for (const int each : std::vector(flat))
      co_await flush();
    for (std::size_t index = 0; index < flat.size(); ++index) {
      show(flat[index]);
      co_await flush();
    }
  }
  Task<> good_loop_that_leaves() {
    for (const int each : flat)
      if (each == 1) {
        co_await flush();
        break;
      }
  }
};

struct Entry {
  int count = 0;
  Task<> bump() {
    co_await flush();
    ++count;
  }
  Task<> bump_first() {
    ++count;
    co_await flush();
  }
};

Task<> flush_each(const std::map<int, Entry> &all) {
  for (const auto &each : all)
    co_await flush();
}

class Shrinking {
  std::map<int, Entry> entries;
  std::map<int, std::shared_ptr<Entry>> shared;

  Entry &lookup(int key) { return entries.find(key)->second; }

public:
  void drop(int key) {
    entries.erase(key);
    shared.erase(key);
  }

  Task<> bad_from_helper(int key) {
    Entry &entry = lookup(key);
    co_await flush();
    ++entry.count;
    // CHECK: :[[@LINE-1]]:5: remark: a reference into 'entries' is used after a suspension, during which another task can invalidate it [async-invalidated-across-await]
    // CHECK: :[[@LINE-4]]:20: note: through this call of 'lookup'
    // CHECK: :[[@LINE-14]]:43: note: it is taken here
    // CHECK: :[[@LINE-5]]:5: note: the task suspends here
    // CHECK: :[[@LINE-12]]:13: note: 'drop' erases from it here
    // CHECK: :[[@LINE-6]]:5: note: copy what is needed before the await, or look it up again afterwards
  }
  Task<> bad_in_callee(int key) {
    co_await entries.at(key).bump();
    // CHECK: :[[@LINE-1]]:30: remark: a reference into 'entries' is used after a suspension, during which another task can invalidate it [async-invalidated-across-await]
    // CHECK: :[[@LINE-39]]:5: note: it is used here
    // CHECK: :[[@LINE-3]]:22: note: it is taken here
    // CHECK: :[[@LINE-4]]:5: note: the task suspends here
    // CHECK: :[[@LINE-21]]:13: note: 'drop' erases from it here
    // CHECK: :[[@LINE-6]]:30: note: copy what is needed before the await, or look it up again afterwards
  }
  Task<> bad_loop_in_callee() {
    co_await flush_each(entries);
    // CHECK: :[[@LINE-1]]:14: remark: this loop over 'entries' goes on after a suspension, during which another task can invalidate its iterator [async-invalidated-across-await]
    // CHECK: :[[@LINE-39]]:3: note: the loop is here
    // CHECK: :[[@LINE-3]]:5: note: the task suspends here
    // CHECK: :[[@LINE-29]]:13: note: 'drop' erases from it here
    // CHECK: :[[@LINE-5]]:14: note: loop over a copy, or take an async lock that every writer takes too
  }
  Task<> bad_erase_of_old_iterator(int key) {
    const auto found = entries.find(key);
    co_await flush();
    entries.erase(found);
    // CHECK: :[[@LINE-1]]:19: remark: an iterator into 'entries' is used after a suspension, during which another task can invalidate it [async-invalidated-across-await]
    // CHECK: :[[@LINE-4]]:32: note: it is taken here
    // CHECK: :[[@LINE-4]]:5: note: the task suspends here
    // CHECK: :[[@LINE-39]]:13: note: 'drop' erases from it here
    // CHECK: :[[@LINE-5]]:19: note: copy what is needed before the await, or look it up again afterwards
  }

  Task<> good_used_before(int key) { co_await entries.at(key).bump_first(); }
  Task<> good_fresh_lookup(int key) {
    auto found = entries.find(key);
    co_await flush();
    found = entries.find(key);
    ++found->second.count;
  }
  Task<> good_share(int key) {
    const auto entry = shared.at(key);
    co_await flush();
    ++entry->count;
  }
};

std::vector<int> listeners;
void listen(int id) { listeners.push_back(id); }
Task<> bad_global() {
  for (const int each : listeners)
  // CHECK: :[[@LINE-1]]:3: remark: this loop over 'listeners' goes on after a suspension, during which another task can invalidate its iterator [async-invalidated-across-await]
  // CHECK: :[[@LINE+3]]:5: note: the task suspends here
  // CHECK: :[[@LINE-5]]:33: note: 'listen' adds to it here
  // CHECK: :[[@LINE-4]]:3: note: loop over a copy, or take an async lock that every writer takes too
    co_await flush();
}

struct Searched {
  std::vector<int> rows;
  std::map<int, int> names;
  void reset() {
    rows.clear();
    names.clear();
  }

  Task<> bad_result_of_algorithm() {
    const auto found = std::find(rows.begin(), rows.end(), 1);
    co_await flush();
    show(*found);
    // CHECK: :[[@LINE-1]]:10: remark: an iterator into 'rows' is used after a suspension, during which another task can invalidate it [async-invalidated-across-await]
    // CHECK: :[[@LINE-4]]:24: note: it is taken here
    // CHECK: :[[@LINE-4]]:5: note: the task suspends here
    // CHECK: :[[@LINE-11]]:10: note: 'reset' erases from it here
    // CHECK: :[[@LINE-5]]:10: note: copy what is needed before the await, or look it up again afterwards
  }
  Task<> bad_loop_over_adaptor() {
    for (const int each : names | std::views::values)
    // CHECK: :[[@LINE-1]]:5: remark: this loop over 'names' goes on after a suspension, during which another task can invalidate its iterator [async-invalidated-across-await]
    // CHECK: :[[@LINE+3]]:7: note: the task suspends here
    // CHECK: :[[@LINE-17]]:11: note: 'reset' erases from it here
    // CHECK: :[[@LINE-4]]:5: note: loop over a copy, or take an async lock that every writer takes too
      co_await flush();
  }
};
