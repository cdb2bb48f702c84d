// A cast to void silences the compiler, and the last flush never happens.
//
// RUN: %witness %s %t
// FIXED
// HARM: harm: the file has 'AB', not 'ABC'

#include "../Inputs/program.h"

#include <utility>

struct Journal {
  rt::Task<> flush() {
    co_await rt::sleep(1ms);
    file += std::exchange(pending, {});
  }

  rt::Task<> append(char entry) {
    pending += entry;
    if (pending.size() == 2)
      co_await flush();
  }

  rt::Task<> close() {
#ifdef FAULTY
    (void)flush(); // warning
#else
    co_await flush();
#endif
    co_return;
  }

  std::string pending, file;
};

rt::Task<> async_main() {
  Journal journal;
  for (const char entry : {'A', 'B', 'C'})
    co_await journal.append(entry);
  co_await journal.close();
  // Work that had started would end in this time.
  co_await rt::sleep(10ms);
  expect("the file has", journal.file, "ABC");
}
