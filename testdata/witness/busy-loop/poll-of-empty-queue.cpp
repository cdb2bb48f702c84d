// A printer polls its queue, and only awaits when there is a page. On one
// thread, the task that would send a page never gets to run.
//
// RUN: %witness %s %t
// SCHEDULERS: simulation current-thread
// HARM: stuck

#include "../Inputs/program.h"

rt::Task<> submit(rt::mpsc::Sender<int> queue) {
  for (int page = 1; page <= 3; ++page)
    (co_await queue.send(page)).value();
}

rt::Task<> print(int page) {
  co_await rt::yield_now();
  std::printf("page %d\n", page);
}

rt::Task<> print_pages(rt::mpsc::Receiver<int> queue, int last) {
  for (;;) {
#ifdef FAULTY
    const std::optional<int> page = queue.try_recv();
    if (!page)
      continue; // warning
#else
    const std::optional<int> page = co_await queue.recv();
    if (!page)
      co_return;
#endif
    co_await print(*page);
    if (*page == last)
      co_return;
  }
}

rt::Task<> async_main() {
  auto [sender, receiver] = rt::mpsc::channel<int>(1);
  rt::spawn(submit(std::move(sender)));
  co_await print_pages(std::move(receiver), 3);
}
