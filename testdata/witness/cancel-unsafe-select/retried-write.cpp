// A write that times out is sent again from its start.
//
// RUN: %witness %s %t
// HARM: harm: the peer's byte count is

#include "../Inputs/program.h"

/// More than the kernel buffers.
constexpr std::size_t report_size = 8 << 20;

#ifdef FAULTY
rt::Task<> upload(rt::Writer out, std::string report, rt::Notify stalled) {
  const auto sent = co_await rt::timeout(2ms, out.write_all(report)); // warning
  if (!sent) {
    stalled.notify_one();
    (co_await out.write_all(report)).value();
  }
}
#else
rt::Task<> upload(rt::Writer out, std::string report, rt::Notify stalled) {
  for (std::string_view left = report; !left.empty();) {
    if (const auto count = co_await rt::timeout(2ms, out.write_some(left)))
      left.remove_prefix(count->value());
    else
      stalled.notify_one();
  }
}
#endif

rt::Task<> async_main() {
  auto [in, out] = co_await rt::harness::open_stream();
  const rt::Notify stalled;
  rt::spawn(upload(std::move(out), std::string(report_size, 'r'), stalled));
  co_await rt::timeout(5s, stalled.notified());

  std::string chunk(1 << 16, '\0');
  std::size_t total = 0;
  while (const std::size_t count = (co_await in.read_some(chunk)).value())
    total += count;
  expect("the peer's byte count is", total, report_size);
}
