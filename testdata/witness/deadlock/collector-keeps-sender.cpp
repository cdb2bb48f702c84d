// A collector receives until every sender is gone, and has one of them itself.
//
// RUN: %witness %s %t
// HARM: stuck|exception deadlock

#include "../Inputs/program.h"

rt::Task<> measure(std::string word, rt::mpsc::Sender<std::size_t> lengths) {
  (co_await lengths.send(word.size())).value();
}

rt::Task<> async_main() {
  auto [sender, lengths] = rt::mpsc::channel<std::size_t>(4);
  rt::spawn(measure("three", sender));
  rt::spawn(measure("words", sender));
#ifndef FAULTY
  sender.close();
#endif
  std::size_t total = 0;
  while (const auto length = co_await lengths.recv()) // warning
    total += *length;
  expect("the total is", total, 10);
}
