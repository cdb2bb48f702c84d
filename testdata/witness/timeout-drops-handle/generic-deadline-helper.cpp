// A helper that is right for a lazy task is given a handle.
//
// RUN: %witness %s %t
// HARM: harm: after the client gave up it was charged 30

#include "../Inputs/stalled_bank.h"

template <class Work> rt::Task<bool> within_budget(Work work) {
  const auto outcome = co_await rt::timeout(2ms, std::move(work));
  co_return outcome.has_value();
}

rt::Task<> pay(Bank bank) {
#ifdef FAULTY
  bool paid = co_await within_budget(rt::spawn(charge(bank, 30))); // warning
#else
  bool paid = co_await within_budget(charge(bank, 30));
#endif
  if (!paid)
    std::puts("the payment timed out");
}

rt::Task<> async_main() { return expect_no_charge(pay); }
