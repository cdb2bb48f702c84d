// Two receives are each safe to cancel, but their join holds one item while it
// waits for the other.
//
// RUN: %witness %s %t
// HARM: harm: the pairs are

#include "../Inputs/slow_peer.h"

using Numbers = rt::mpsc::Receiver<int>;

rt::Task<std::string> zip(Numbers fast, Numbers slow) {
  std::string pairs;
  for (;;) {
#ifdef FAULTY
    const auto both =
        co_await rt::timeout(2ms, rt::join(fast.recv(), slow.recv())); // warning
    if (!both)
      continue;
    const auto [left, right] = *both;
#else
    const auto [left, right] = co_await rt::join(fast.recv(), slow.recv());
#endif
    if (!left || !right)
      co_return pairs;
    pairs += std::to_string(*left) + std::to_string(*right) + ';';
  }
}

rt::Task<> async_main() {
  auto [fast_sender, fast] = rt::mpsc::channel<int>(3);
  auto [slow_sender, slow] = rt::mpsc::channel<int>(3);
  for (int number = 1; number <= 3; ++number)
    fast_sender.try_send(number).value();
  fast_sender.close();
  rt::spawn(count_slowly(std::move(slow_sender), 3));
  expect("the pairs are", co_await zip(std::move(fast), std::move(slow)),
         "11;22;33;");
}
