// The process is out of descriptors for 20 ms, and its accept loop retries at
// once. A simulation has no descriptors.
//
// RUN: %witness %s %t
// SCHEDULERS: current-thread multi-thread
// HARM: harm: accept failed \d+ times

#include "../Inputs/program.h"

#include <sys/resource.h>

/// Returns the limit that it replaces.
rlim_t limit_descriptors(rlim_t count) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  std::swap(limit.rlim_cur, count);
  setrlimit(RLIMIT_NOFILE, &limit);
  return count;
}

std::size_t failures = 0;

rt::Task<> serve(rt::TcpListener listener) {
  for (;;) {
    auto client = co_await listener.accept();
    if (!client) {
      ++failures;
#ifndef FAULTY
      co_await rt::sleep(100ms);
#endif
      continue; // warning
    }
    (co_await client->write_all("hello")).value();
  }
}

rt::Task<> async_main() {
  auto listener = rt::TcpListener::bind(rt::SocketAddress::loopback()).value();
  auto client =
      (co_await rt::TcpStream::connect(listener.local_address())).value();

  const rlim_t usual = limit_descriptors(0);
  auto server = rt::spawn(serve(std::move(listener)));
  co_await rt::sleep(20ms);
  limit_descriptors(usual);

  std::string greeting(5, '\0');
  (co_await client.read_exact(greeting)).value();
  server.abort();
  (void)co_await server;
  if (failures > 100)
    std::printf("harm: accept failed %zu times\n", failures);
}
