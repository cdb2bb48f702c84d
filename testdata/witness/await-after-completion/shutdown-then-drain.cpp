// After the shutdown signal wins, the loop goes on to drain, and still selects
// on the signal.
//
// RUN: %witness %s %t
// HARM: exception .* awaited after it has finished

#include "../Inputs/program.h"

rt::Task<std::size_t> work(rt::mpsc::Receiver<int> jobs,
                           rt::oneshot::Receiver<bool> signal) {
#ifdef FAULTY
  auto &shutdown = signal;
#else
  auto shutdown = rt::fuse(std::move(signal));
#endif
  std::size_t done = 0;
  for (;;) {
    const auto event = co_await rt::select(shutdown, jobs.recv()); // warning
    if (event.index() == 0)
      jobs.close();
    else if (std::get<1>(event))
      ++done;
    else
      co_return done;
  }
}

rt::Task<> async_main() {
  auto [jobs, queue] = rt::mpsc::channel<int>(4);
  auto [stop, signal] = rt::oneshot::channel<bool>();
  for (int job = 0; job < 4; ++job)
    jobs.try_send(job).value();
  stop.send(true).value();
  expect("the number of finished jobs is",
         co_await work(std::move(queue), std::move(signal)), 4);
}
