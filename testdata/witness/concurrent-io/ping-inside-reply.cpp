// A ping is joined with a reply that is larger than the pipe, and lands in it.
//
// RUN: %witness %s %t
// HARM: harm: the peer gets

#include "../Inputs/program.h"

struct Connection {
  rt::Task<> send(std::string message) {
#ifndef FAULTY
    const rt::MutexGuard turn = co_await writing.lock();
#endif
    (co_await out.write_all(message)).value();
  }

  rt::Writer out;
  rt::Mutex writing;
};

rt::Task<> ping_soon(Connection &connection) {
  co_await rt::yield_now();
  co_await connection.send("<ping>");
}

rt::Task<> reply(Connection &connection) {
  co_await connection.send("<the whole reply>");
}

rt::Task<> serve(rt::Writer out) {
  Connection connection{std::move(out), {}};
  co_await rt::join(ping_soon(connection), reply(connection)); // warning
}

rt::Task<> async_main() {
  auto [in, out] = rt::memory_pipe(4);
  rt::spawn(serve(std::move(out)));
  std::string received;
  std::array<char, 4> chunk;
  while (const std::size_t count = (co_await in.read_some(chunk)).value())
    received.append(chunk.data(), count);
  expect("the peer gets", received, "<the whole reply><ping>");
}
