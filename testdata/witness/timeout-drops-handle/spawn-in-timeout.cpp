// The only handle goes into the timeout.
//
// RUN: %witness %s %t
// FIXED
// HARM: harm: after the client gave up it was charged 30

#include "../Inputs/stalled_bank.h"

rt::Task<> pay(Bank bank) {
#ifdef FAULTY
  if (!co_await rt::timeout(2ms, rt::spawn(charge(bank, 30)))) // warning
#else
  if (!co_await rt::timeout(2ms, rt::AbortOnDrop(rt::spawn(charge(bank, 30)))))
#endif
    std::puts("the payment timed out");
}

rt::Task<> async_main() { return expect_no_charge(pay); }
