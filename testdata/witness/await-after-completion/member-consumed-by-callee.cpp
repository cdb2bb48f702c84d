// Two member functions each await the same stored handle.
//
// RUN: %witness %s %t
// HARM: exception .* awaited after it has finished

#include "../Inputs/program.h"

rt::Task<std::size_t> write_pages() {
  co_await rt::sleep(1ms);
  co_return 7;
}

class Journal {
public:
  Journal() : writer_(rt::spawn(write_pages())) {}

  rt::Task<std::size_t> close() {
    co_await flush();
#ifdef FAULTY
    co_return (co_await writer_).value(); // warning
#else
    co_return pages_;
#endif
  }

private:
  rt::Task<> flush() { pages_ = (co_await writer_).value(); }

  rt::JoinHandle<std::size_t> writer_;
  std::size_t pages_ = 0;
};

rt::Task<> async_main() {
  Journal journal;
  expect("the number of pages is", co_await journal.close(), 7);
}
