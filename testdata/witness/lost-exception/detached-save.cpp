// A save throws in a detached task, and nobody learns that it failed.
//
// REQUIRES: boost
// RUN: %witness %s %t
// SCHEDULERS: none
// HARM: harm: the log is ''

#include "../Inputs/asio.h"

#include <stdexcept>

std::size_t free_bytes = 4;
std::string error_log;

awaitable<void> save(std::string draft) {
  co_await asio::post(co_await asio::this_coro::executor, use_awaitable);
  if (draft.size() > free_bytes)
    throw std::runtime_error("the disk is full");
  free_bytes -= draft.size();
}

void log_failure(std::exception_ptr failure) {
  try {
    if (failure)
      std::rethrow_exception(failure);
  } catch (const std::exception &error) {
    error_log += error.what();
  }
}

int main() {
  asio::io_context io;
#ifdef FAULTY
  asio::co_spawn(io, save("Dear Ada,"), asio::detached); // warning
#else
  asio::co_spawn(io, save("Dear Ada,"), log_failure);
#endif
  try {
    io.run();
  } catch (...) {
    log_failure(std::current_exception());
  }
  expect("the log is", error_log, "the disk is full");
}
