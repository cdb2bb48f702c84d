// A coroutine lambda locks by hand, and unlocks only after a send.
//
// RUN: %witness %s %t
// HARM: stuck

#include "../Inputs/program.h"

#include <mutex>

std::mutex ticket_mutex;

rt::Task<> async_main() {
  auto channel = rt::mpsc::channel<int>(1);
  int next_ticket = 1;
  const auto issue = [&next_ticket, tickets = channel.first]() -> rt::Task<> {
    ticket_mutex.lock();
    const int ticket = next_ticket++;
#ifdef FAULTY
    (void)co_await tickets.send(ticket); // warning
    ticket_mutex.unlock();
#else
    ticket_mutex.unlock();
    (void)co_await tickets.send(ticket);
#endif
  };

  rt::JoinSet clerks;
  for (int clerk = 0; clerk < 5; ++clerk)
    clerks.spawn(issue);
  co_await rt::sleep(10ms);
  std::size_t sum = 0;
  for (int clerk = 0; clerk < 5; ++clerk)
    sum += (co_await channel.second.recv()).value();
  co_await clerks.shutdown();
  expect("the sum of the tickets is", sum, 15);
}
