// A reader's lock on the configuration is held over a read from the network,
// and a reload waits for it.
//
// RUN: %witness %s %t
// HARM: stuck

#include "../Inputs/slow_peer.h"

#include <mutex>
#include <shared_mutex>

struct Config {
  std::shared_mutex mutex;
  std::size_t request_size = 6;
  int version = 0;
};

rt::Task<std::string> read_request(Config &config, rt::Reader in) {
  std::shared_lock lock(config.mutex);
  std::string request(config.request_size, '\0');
#ifndef FAULTY
  lock.unlock();
#endif
  (co_await in.read_exact(request)).value(); // warning
  co_return request;
}

rt::Task<> reload(Config &config) {
  co_await rt::sleep(2ms);
  const std::scoped_lock lock(config.mutex);
  ++config.version;
}

rt::Task<> async_main() {
  auto [in, out] = co_await rt::harness::open_stream();
  Config config;
  rt::spawn(send_slowly(std::move(out), "status", 2));
  const auto results = co_await rt::join(read_request(config, std::move(in)),
                                         reload(config));
  expect("the request is", std::get<0>(results), "status");
}
