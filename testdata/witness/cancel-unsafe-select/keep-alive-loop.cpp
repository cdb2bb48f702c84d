// A fixed-size read races a keep-alive timer in a loop.
//
// RUN: %witness %s %t
// HARM: harm: the frames are

#include "../Inputs/slow_peer.h"

#ifdef FAULTY
rt::Task<std::string> receive(rt::Reader in) {
  std::string frames;
  std::array<char, 4> frame;
  for (;;) {
    auto read = co_await rt::select(in.read_exact(frame), // warning
                                    rt::sleep(2ms));
    if (read.index() == 1)
      continue;
    if (!std::get<0>(read))
      co_return frames;
    frames.append(frame.data(), frame.size());
  }
}
#else
rt::Task<std::string> receive(rt::Reader stream) {
  rt::BufferedReader in(std::move(stream));
  std::string frames;
  for (;;) {
    auto read = co_await rt::select(in.read_exact(4), rt::sleep(2ms));
    if (read.index() == 1)
      continue;
    if (!std::get<0>(read))
      co_return frames;
    frames += *std::get<0>(read);
  }
}
#endif

rt::Task<> async_main() {
  auto [in, out] = co_await rt::harness::open_stream();
  const std::string sent = "AAAABBBBCCCC";
  rt::spawn(send_slowly(std::move(out), sent, 6));
  expect("the frames are", co_await receive(std::move(in)), sent);
}
