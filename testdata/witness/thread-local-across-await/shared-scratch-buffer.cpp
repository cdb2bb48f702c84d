// Two replies are formatted in the thread's one buffer before either is sent.
//
// RUN: %witness %s %t
// OPTIONS: --workers=1
// HARM: harm: the replies are '404 404 ', not '200 404 '

#include "../Inputs/program.h"

thread_local std::string scratch;

rt::Task<> send(std::string &wire, const std::string &text) {
  co_await rt::yield_now();
  wire += text;
}

rt::Task<> reply(std::string &wire, int status) {
#ifdef FAULTY
  std::string &text = scratch;
#else
  std::string text;
#endif
  text = std::to_string(status) + ' ';
  co_await send(wire, text); // warning
}

rt::Task<> async_main() {
  std::string wire;
  co_await rt::join(reply(wire, 200), reply(wire, 404));
  expect("the replies are", wire, "200 404 ");
}
