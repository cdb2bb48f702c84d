// On a cache hit the awaiter resumes the coroutine itself, and then counts the
// hit. By then the coroutine has ended, and the awaiter with it.
//
// RUN: %witness %s %t
// SCHEDULERS: none
// HARM: .*AddressSanitizer: heap-use-after-free

#include "../Inputs/job.h"

#include <optional>

struct Cache {
  std::optional<std::size_t> value;
  std::coroutine_handle<> waiter;
  std::size_t hits = 0;
};

struct Lookup {
  bool await_ready() const noexcept { return false; }

  void await_suspend(std::coroutine_handle<> handle) {
    if (!cache.value) {
      cache.waiter = handle;
      return;
    }
#ifdef FAULTY
    handle.resume();
    ++cache.hits; // warning
#else
    ++cache.hits;
    handle.resume();
#endif
  }

  std::size_t await_resume() const { return *cache.value; }

  Cache &cache;
};

Job show_price(Cache &prices) {
  expect("the price is", co_await Lookup{prices}, 42);
}

int main() {
  Cache prices;
  prices.value = 42;
  show_price(prices);
  expect("the number of hits is", prices.hits, 1);
}
