// Two workers read from one stream, and each gets bytes of the other's job.
//
// RUN: %witness %s %t
// HARM: harm: the jobs are

#include "../Inputs/program.h"

#include <algorithm>

struct Feed {
  rt::Reader in;
  rt::Mutex reading;
};

rt::Task<std::string> take_job(Feed &feed) {
#ifndef FAULTY
  const rt::MutexGuard turn = co_await feed.reading.lock();
#endif
  std::string kind(2, '\0'), argument(2, '\0');
  (co_await feed.in.read_exact(kind)).value();
  co_await rt::sleep(10ms); // Looks up the handler for this kind.
  (co_await feed.in.read_exact(argument)).value();
  co_return kind + argument;
}

rt::Task<> async_main() {
  auto [in, out] = rt::memory_pipe(8);
  (co_await out.write_all("cp01rm02")).value();
  Feed feed{std::move(in), {}};
  rt::AbortOnDrop first(rt::spawn(take_job(feed)));
  rt::AbortOnDrop second(rt::spawn(take_job(feed))); // warning
  const std::string one = (co_await first).value();
  const std::string other = (co_await second).value();
  expect("the jobs are", std::min(one, other) + ' ' + std::max(one, other),
         "cp01 rm02");
}
