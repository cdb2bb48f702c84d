// The harness's own command line and exit statuses.
//
// RUN: clang++ %s %rt_harness -o %t
//
// RUN: %t --seed=5 --runs=2 --size=3 | FileCheck %s --check-prefix=RUNS
// RUNS:      seed 5
// RUNS-NEXT: peak-tasks {{.*}}harness.cpp:[[#SPAWN:]] tasks=3 times=3
// RUNS-NEXT: seed 6
// RUNS-NEXT: peak-tasks {{.*}}harness.cpp:[[#SPAWN]] tasks=3 times=3
//
// RUN: %exits 1 %t --size=0 | FileCheck %s --check-prefix=THROWS
// THROWS: exception no input
//
// RUN: %exits 3 %t --scheduler=current-thread --size=1 --limit-ms=50 \
// RUN:   | FileCheck %s --check-prefix=STUCK
// STUCK: stuck after 50 ms
//
// RUN: %exits 2 %t --scheduler=fast 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: %exits 2 %t --seed=1x 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG:      invalid option '--{{.*}}'
// WRONG-NEXT: usage:

#include "Inputs/program.h"

#include <stdexcept>

rt::Task<> async_main() {
  if (rt::harness::input_size() == 0)
    throw std::runtime_error("no input");
  for (std::size_t count = 0; count < rt::harness::input_size(); ++count)
    rt::spawn(rt::sleep(1h));
  co_await rt::sleep(1h);
}
