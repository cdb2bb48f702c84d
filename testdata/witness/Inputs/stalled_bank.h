// A service that answers only after its client has given up.

#pragma once

#include "program.h"

/// The client's end.
struct Bank {
  rt::CancellationToken recovered;
  rt::mpsc::Sender<int> ledger;
};

inline rt::Task<> charge(Bank bank, int amount) {
  co_await bank.recovered.cancelled();
  co_await rt::yield_now();
  bank.ledger.try_send(amount).value();
}

/// Runs a client that gives up, then lets the bank recover, and sums what is
/// charged until no task has a Bank any more.
inline rt::Task<> expect_no_charge(rt::Task<> (*client)(Bank)) {
  const rt::CancellationToken recovered;
  auto [ledger, charges] = rt::mpsc::channel<int>(8);
  co_await client({recovered, std::move(ledger)});
  recovered.cancel();

  std::size_t total = 0;
  while (const auto amount = co_await charges.recv())
    total += *amount;
  expect("after the client gave up it was charged", total, 0);
}
