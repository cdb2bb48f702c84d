// An audit trail owns a journal. A payment throws before the trail is finished,
// so the attempt is never recorded.
//
// RUN: %witness %s %t
// HARM: harm: the disk has ''

#include "../Inputs/journal.h"

#include <stdexcept>

class AuditTrail {
public:
  explicit AuditTrail(std::string &disk) noexcept : journal_(disk) {}
  void note_attempt() noexcept { journal_.append("attempt"); }
  rt::Task<> finish() { co_await journal_.close(); }

private:
  Journal journal_;
};

rt::Task<> charge(int amount) {
  co_await rt::yield_now();
  if (amount > 100)
    throw std::runtime_error("over the limit");
}

rt::Task<> pay(std::string &disk, int amount) {
  AuditTrail trail(disk);
  trail.note_attempt();
#ifdef FAULTY
  co_await charge(amount); // warning
  co_await trail.finish();
#else
  std::exception_ptr failure;
  try {
    co_await charge(amount);
  } catch (...) {
    failure = std::current_exception();
  }
  co_await trail.finish();
  if (failure)
    std::rethrow_exception(failure);
#endif
}

rt::Task<> async_main() {
  std::string disk;
  try {
    co_await pay(disk, 250);
  } catch (const std::runtime_error &error) {
    std::printf("declined: %s\n", error.what());
  }
  expect("the disk has", disk, "attempt;");
}
