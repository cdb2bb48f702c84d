// One task for each line that a peer sends, kept in a set with no limit.
//
// RUN: %witness %s %t

#include "../Inputs/backend.h"

rt::Task<> dispatch(rt::BufferedReader lines, Backend &backend) {
  rt::JoinSet requests;
  while (co_await lines.read_line()) {
#ifndef FAULTY
    if (requests.size() >= 4)
      co_await requests.join_next();
#endif
    requests.spawn(backend.serve()); // warning
  }
  while (co_await requests.join_next()) {
  }
}

rt::Task<> async_main() {
  auto [in, out] = co_await rt::harness::open_stream();
  const std::string input(rt::harness::input_size(), '\n');
  (co_await out.write_all(input)).value();
  out.close();

  Backend backend;
  co_await dispatch(rt::BufferedReader(std::move(in)), backend);
  co_await backend.wait_until_served(input.size());
}
