// The peer says how many tasks to start.
//
// RUN: %witness %s %t

#include "../Inputs/backend.h"

#include <algorithm>

rt::Task<> fetch_parts(SharedBackend backend, int first, int step, int parts) {
  for (int part = first; part < parts; part += step)
    co_await backend->serve();
}

rt::Task<> download(rt::Reader in, SharedBackend backend) {
  std::array<char, 1> header;
  (co_await in.read_exact(header)).value();
  const int parts = static_cast<unsigned char>(header[0]);
#ifdef FAULTY
  const int fetchers = parts;
#else
  const int fetchers = std::min(parts, 4);
#endif
  for (int first = 0; first < fetchers; ++first)
    rt::spawn(fetch_parts(backend, first, fetchers, parts)); // warning
  co_await backend->wait_until_served(parts);
}

rt::Task<> async_main() {
  auto [in, out] = co_await rt::harness::open_stream();
  const std::string header(1, static_cast<char>(rt::harness::input_size()));
  (co_await out.write_all(header)).value();
  co_await download(std::move(in), std::make_shared<Backend>());
}
