// A send on a full channel loses to a heartbeat, and takes its value with it.
//
// RUN: %witness %s %t
// HARM: harm: the consumer got

#include "../Inputs/program.h"

rt::Task<> produce(rt::mpsc::Sender<char> out, std::string letters) {
  for (const char letter : letters) {
#ifdef FAULTY
    switch ((co_await rt::select(out.send(letter), // warning
                                 rt::sleep(2ms)))
                .index()) {
    case 0:
      break;
    case 1:
      std::puts("heartbeat");
    }
#else
    for (;;) {
      auto event = co_await rt::select(out.reserve(), rt::sleep(2ms));
      if (event.index() == 0) {
        std::get<0>(event)->send(letter);
        break;
      }
      std::puts("heartbeat");
    }
#endif
  }
}

rt::Task<> async_main() {
  auto [sender, receiver] = rt::mpsc::channel<char>(1);
  rt::spawn(produce(std::move(sender), "abcdef"));
  std::string got;
  while (const auto letter = co_await receiver.recv()) {
    got += *letter;
    co_await rt::sleep(5ms);
  }
  expect("the consumer got", got, "abcdef");
}
