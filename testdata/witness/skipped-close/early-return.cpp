// An import returns at the first empty row, and loses the rows before it.
//
// RUN: %witness %s %t
// HARM: harm: the disk has ''

#include "../Inputs/journal.h"

rt::Task<> import_rows(std::string &disk, std::vector<std::string> rows) {
  Journal journal(disk);
  for (const std::string &row : rows) {
    if (row.empty()) {
#ifdef FAULTY
      co_return; // warning
#else
      break;
#endif
    }
    journal.append(row);
  }
  co_await journal.close();
}

rt::Task<> async_main() {
  std::string disk;
  const std::vector<std::string> rows{"apples", "pears", "", "plums"};
  co_await import_rows(disk, rows);
  expect("the disk has", disk, "apples;pears;");
}
