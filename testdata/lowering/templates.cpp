// A template that nothing instantiates gets the findings that don't depend on
// its arguments, and the summary counts it.
// RUN: %exits 1 %awaitlint %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

#include "../Inputs/lib.h"
#include <mutex>

template <class T> struct Cache {
  std::mutex mutex;
  lib::task<> flush();
  lib::task<T> load();

  lib::task<> save() {
    std::lock_guard<std::mutex> guard(mutex);
    co_await flush();
    // CHECK: :[[@LINE-1]]:5: warning: lock 'guard' is held
    co_await load();
    // CHECK: :[[@LINE-1]]:5: note: the same cause
  }

  // The argument may be an awaiter that is always ready.
  lib::task<> wait(T &any) {
    std::lock_guard<std::mutex> guard(mutex);
    co_await any.next();
  }
};

template <class T> lib::task<> used(T work) { co_await work; }
lib::task<> user() { return used(std::suspend_always()); }

// CHECK: linted only in part: 2 coroutines in templates that no source instantiates, such as {{.*}}templates.cpp:13
