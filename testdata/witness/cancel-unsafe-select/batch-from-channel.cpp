// A helper gathers a batch in its own frame, and loses to the flush timer.
//
// RUN: %witness %s %t
// HARM: harm: the number of stored items is

#include "../Inputs/slow_peer.h"

constexpr std::size_t batch_size = 3;

#ifdef FAULTY
rt::Task<std::vector<int>> gather(rt::mpsc::Receiver<int> &items) {
  std::vector<int> batch;
  while (batch.size() < batch_size) {
    const auto item = co_await items.recv();
    if (!item)
      break;
    batch.push_back(*item);
  }
  co_return batch;
}

rt::Task<std::size_t> store_all(rt::mpsc::Receiver<int> items) {
  rt::Interval flush = rt::interval(4ms);
  std::size_t stored = 0;
  for (;;) {
    const auto event = co_await rt::select(flush.tick(),
                                           gather(items)); // warning
    if (const auto *batch = std::get_if<1>(&event)) {
      stored += batch->size();
      if (batch->size() < batch_size)
        co_return stored;
    }
  }
}
#else
rt::Task<std::size_t> store_all(rt::mpsc::Receiver<int> items) {
  rt::Interval flush = rt::interval(4ms);
  std::size_t stored = 0;
  std::vector<int> batch;
  for (;;) {
    const auto event = co_await rt::select(flush.tick(), items.recv());
    if (const auto *item = std::get_if<1>(&event)) {
      if (!*item)
        co_return stored + batch.size();
      batch.push_back(**item);
      if (batch.size() < batch_size)
        continue;
    }
    stored += batch.size();
    batch.clear();
  }
}
#endif

rt::Task<> async_main() {
  auto [sender, receiver] = rt::mpsc::channel<int>(8);
  rt::spawn(count_slowly(std::move(sender), 6));
  expect("the number of stored items is",
         co_await store_all(std::move(receiver)), 6);
}
