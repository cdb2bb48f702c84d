// A handle that a function returned is moved into a race with the peer's
// request to cancel.
//
// RUN: %witness %s %t
// HARM: harm: after the client gave up it was charged 30

#include "../Inputs/stalled_bank.h"

rt::JoinHandle<> start_payment(const Bank &bank) {
  return rt::spawn(charge(bank, 30));
}

rt::Task<> pay(Bank bank) {
  auto [in, out] = co_await rt::harness::open_stream();
  (co_await out.write_all("cancel\n")).value();
  rt::BufferedReader commands(std::move(in));

  auto payment = start_payment(bank);
#ifndef FAULTY
  const rt::AbortHandle stop = payment.abort_handle();
#endif
  const auto first = co_await rt::select(std::move(payment), // warning
                                         commands.read_line());
  if (first.index() == 1) {
    std::puts("cancelled by the user");
#ifndef FAULTY
    stop.abort();
#endif
  }
}

rt::Task<> async_main() { return expect_no_charge(pay); }
