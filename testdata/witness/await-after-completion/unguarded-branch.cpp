// A select loop notes that its side job is done, but keeps the branch enabled.
//
// RUN: %witness %s %t
// HARM: exception .* awaited after it has finished

#include "../Inputs/slow_peer.h"

rt::Task<> warm_up() { co_await rt::sleep(1ms); }

rt::Task<std::size_t> sum(rt::mpsc::Receiver<int> numbers) {
  rt::Task<> warming = warm_up();
  bool warm = false;
  for (std::size_t total = 0;;) {
#ifdef FAULTY
    auto event = co_await rt::select(warming, numbers.recv()); // warning
#else
    auto event = co_await rt::select(rt::when(!warm, warming), numbers.recv());
#endif
    if (event.index() == 0)
      warm = true;
    else if (const auto number = std::get<1>(event))
      total += *number;
    else
      co_return total;
  }
}

rt::Task<> async_main() {
  auto [sender, receiver] = rt::mpsc::channel<int>(1);
  rt::spawn(count_slowly(std::move(sender), 3));
  expect("the sum is", co_await sum(std::move(receiver)), 6);
}
