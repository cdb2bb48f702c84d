// Each read is safe by itself, but a member coroutine holds a header while it
// waits for the body, and its caller retries after a timeout.
//
// RUN: %witness %s %t
// HARM: harm: the messages are

#include "../Inputs/slow_peer.h"

class Connection {
public:
  explicit Connection(rt::Reader in) : in_(std::move(in)) {}

  rt::Task<std::optional<std::string>> read_message() {
    const auto header = co_await in_.read_exact(1);
    if (!header)
      co_return std::nullopt;
    const auto body = co_await in_.read_exact((*header)[0] - '0');
    if (!body)
      co_return std::nullopt;
    co_return *body;
  }

private:
  rt::BufferedReader in_;
};

rt::Task<std::optional<std::string>> read_patiently(Connection &peer) {
#ifdef FAULTY
  for (;;)
    if (auto message = co_await rt::timeout(2ms, peer.read_message())) // warning
      co_return *message;
#else
  auto reading = peer.read_message();
  for (;;)
    if (auto message = co_await rt::timeout(2ms, reading))
      co_return *message;
#endif
}

rt::Task<> async_main() {
  auto [in, out] = co_await rt::harness::open_stream();
  rt::spawn(send_slowly(std::move(out), "3one3two5three", 3));
  Connection peer(std::move(in));
  std::string messages;
  while (const auto message = co_await read_patiently(peer))
    messages += *message + ';';
  expect("the messages are", messages, "one;two;three;");
}
