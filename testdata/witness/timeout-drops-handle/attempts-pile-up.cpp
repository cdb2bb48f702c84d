// Every attempt that times out runs on, so all of them succeed in the end.
//
// RUN: %witness %s %t
// HARM: harm: after the client gave up it was charged 90

#include "../Inputs/stalled_bank.h"

rt::Task<> pay(Bank bank) {
  for (int attempt = 0; attempt < 3; ++attempt) {
#ifdef FAULTY
    auto payment = rt::spawn(charge(bank, 30));
#else
    auto payment = charge(bank, 30);
#endif
    if (co_await rt::timeout(2ms, std::move(payment))) // warning
      co_return;
  }
}

rt::Task<> async_main() { return expect_no_charge(pay); }
