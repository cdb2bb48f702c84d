// Two spawned attempts race, and the slower one is left running.
//
// RUN: %witness %s %t
// HARM: harm: after the client gave up it was charged 30

#include "../Inputs/stalled_bank.h"

rt::Task<> redeem_voucher() { co_await rt::sleep(1ms); }

rt::Task<> pay(Bank bank) {
#ifdef FAULTY
  auto card = rt::spawn(charge(bank, 30));
  auto voucher = rt::spawn(redeem_voucher());
  co_await rt::select(std::move(card), std::move(voucher)); // warning
#else
  rt::JoinSet attempts;
  attempts.spawn(charge(bank, 30));
  attempts.spawn(redeem_voucher());
  co_await attempts.join_next();
  co_await attempts.shutdown();
#endif
}

rt::Task<> async_main() { return expect_no_charge(pay); }
