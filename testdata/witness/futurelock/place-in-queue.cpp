// A request that timed out is still first in line, and gets the only permit.
//
// RUN: %witness %s %t
// HARM: stuck|exception deadlock

#include "../Inputs/program.h"

rt::Task<> async_main() {
  rt::Semaphore connections(0);
  auto request = connections.acquire();
  if (co_await rt::timeout(1ms, request))
    co_return;
  connections.add_permits(1);
#ifdef FAULTY
  const rt::Permit permit = co_await connections.acquire(); // warning
#else
  const rt::Permit permit = co_await request;
#endif
  expect("the number of free permits is", connections.available_permits(), 0);
}
