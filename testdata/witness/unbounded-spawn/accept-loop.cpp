// One task for each TCP connection, with no cap.
//
// RUN: %witness %s %t

#include "../Inputs/backend.h"

#ifdef FAULTY
rt::Task<> handle(SharedBackend backend, rt::TcpStream client) {
  co_await backend->serve();
}

rt::Task<> serve(rt::TcpListener listener, SharedBackend backend) {
  for (;;) {
    rt::TcpStream client = (co_await listener.accept()).value();
    rt::spawn(handle(backend, std::move(client))); // warning
  }
}
#else
rt::Task<> handle(SharedBackend backend, rt::TcpStream client, rt::Permit) {
  co_await backend->serve();
}

rt::Task<> serve(rt::TcpListener listener, SharedBackend backend) {
  const rt::Semaphore places(4);
  for (;;) {
    rt::Permit place = co_await places.acquire();
    rt::TcpStream client = (co_await listener.accept()).value();
    rt::spawn(handle(backend, std::move(client), std::move(place)));
  }
}
#endif

rt::Task<> async_main() {
  auto listener = rt::TcpListener::bind(rt::SocketAddress::loopback()).value();
  const std::size_t clients = rt::harness::input_size();
  for (std::size_t client = 0; client < clients; ++client)
    (co_await rt::TcpStream::connect(listener.local_address())).value();

  const auto backend = std::make_shared<Backend>();
  const rt::AbortOnDrop server(rt::spawn(serve(std::move(listener), backend)));
  co_await backend->wait_until_served(clients);
}
