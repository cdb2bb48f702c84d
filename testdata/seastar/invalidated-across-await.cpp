// Continuations, the library's loops, and a lock in shared mode.
// RUN: %check_lint %s -- -I %S/Inputs

#include <map>
#include <seastar.h>
#include <vector>
using namespace seastar;

future<> flush();

class registry {
  shared_mutex _mutex;
  std::map<int, int> _rows;
  std::vector<int> _keys;

public:
  future<> erase(int key) {
    co_await _mutex.lock_shared();
    _rows.erase(key);
    _keys.push_back(key);
  }

  future<> bad_continuation(int key) {
    auto found = _rows.find(key);
    return flush().then([found] {
      ++found->second;
      // CHECK: :[[@LINE-1]]:7: remark: an iterator into '_rows' is used after a suspension, during which another task can invalidate it [async-invalidated-across-await]
      // CHECK: :[[@LINE-4]]:24: note: it is taken here
      // CHECK: :[[@LINE-4]]:20: note: the task suspends here
      // CHECK: :[[@LINE-11]]:11: note: 'erase' erases from it here
      // CHECK: :[[@LINE-5]]:7: note: copy what is needed before the await, or look it up again afterwards
    });
  }
  future<> bad_loop_of_the_library() {
    return do_for_each(_keys, [](int) { return flush(); });
    // CHECK: :[[@LINE-1]]:12: remark: this loop over '_keys' goes on after a suspension, during which another task can invalidate its iterator [async-invalidated-across-await]
    // CHECK: :[[@LINE-2]]:12: note: the task suspends here
    // CHECK: :[[@LINE-18]]:11: note: 'erase' adds to it here
    // CHECK: :[[@LINE-4]]:12: note: loop over a copy, or take an async lock that every writer takes too
  }
  future<> bad_both_shared() {
    co_await _mutex.lock_shared();
    for (auto &row : _rows)
    // CHECK: :[[@LINE-1]]:5: remark: this loop over '_rows' goes on after a suspension, during which another task can invalidate its iterator [async-invalidated-across-await]
    // CHECK: :[[@LINE+3]]:7: note: the task suspends here
    // CHECK: :[[@LINE-27]]:11: note: 'erase' erases from it here
    // CHECK: :[[@LINE-4]]:5: note: loop over a copy, or take an async lock that every writer takes too
      co_await flush();
  }
  future<> good_exclusive() {
    co_await _mutex.lock();
    for (auto &row : _rows)
      co_await flush();
  }
};
