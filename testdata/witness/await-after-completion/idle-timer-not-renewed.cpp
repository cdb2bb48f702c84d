// A timer that is lent to a select loop fires, and is not replaced.
//
// RUN: %witness %s %t
// HARM: exception .* awaited after it has finished

#include "../Inputs/slow_peer.h"

rt::Task<std::string> receive(rt::BufferedReader lines) {
  std::string text;
  rt::Sleep report = rt::sleep(4ms);
  for (;;) {
    auto event = co_await rt::select(lines.read_line(), report); // warning
    if (event.index() == 1) {
      std::printf("%zu bytes so far\n", text.size());
#ifndef FAULTY
      report = rt::sleep(4ms);
#endif
    } else if (const auto &line = std::get<0>(event)) {
      text += *line;
    } else {
      co_return text;
    }
  }
}

rt::Task<> async_main() {
  auto [in, out] = co_await rt::harness::open_stream();
  rt::spawn(send_slowly(std::move(out), "one\ntwo\n", 3));
  expect("the text is", co_await receive(rt::BufferedReader(std::move(in))),
         "onetwo");
}
