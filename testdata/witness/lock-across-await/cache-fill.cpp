// A cache keeps its lock while it fetches a missing entry.
//
// RUN: %witness %s %t
// HARM: stuck

#include "../Inputs/program.h"

#include <map>
#include <mutex>

rt::Task<int> fetch(int key) {
  co_await rt::sleep(10ms);
  co_return key * key;
}

class Cache {
public:
  rt::Task<int> get(int key) {
#ifdef FAULTY
    const std::lock_guard lock(mutex_);
    if (!entries_.contains(key))
      entries_[key] = co_await fetch(key); // warning
    co_return entries_[key];
#else
    {
      const std::lock_guard lock(mutex_);
      if (entries_.contains(key))
        co_return entries_[key];
    }
    const int value = co_await fetch(key);
    const std::lock_guard lock(mutex_);
    co_return entries_[key] = value;
#endif
  }

private:
  std::mutex mutex_;
  std::map<int, int> entries_;
};

rt::Task<> async_main() {
  Cache cache;
  rt::JoinSet<int> lookups;
  for (int key = 1; key <= 4; ++key)
    lookups.spawn(cache.get(key));
  std::size_t sum = 0;
  while (const auto value = co_await lookups.join_next())
    sum += value->value();
  expect("the sum is", sum, 30);
}
