// The handle is lent, but the expiry path returns without touching it.
//
// RUN: %witness %s %t
// FIXED
// HARM: harm: after the client gave up it was charged 30

#include "../Inputs/stalled_bank.h"

rt::Task<> pay(Bank bank) {
  rt::JoinHandle<> payment = rt::spawn(charge(bank, 30));
  const rt::Instant deadline = rt::now() + 2ms;
  const auto outcome = co_await rt::timeout_at(deadline, payment); // warning
  if (!outcome) {
#ifndef FAULTY
    payment.abort();
    (void)co_await payment;
#endif
    co_return;
  }
  outcome->value();
}

rt::Task<> async_main() { return expect_no_charge(pay); }
