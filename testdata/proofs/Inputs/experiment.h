// What the executed tests of libraries share. A test has a faulty and a mended
// experiment for each check, and its command line names the ones to run.
#pragma once

#include <algorithm>
#include <cstdio>
#include <functional>
#include <map>
#include <string>
#include <sys/resource.h>

using experiments = std::map<std::string, std::function<void()>>;

inline int run_named(int argc, char **argv, const experiments &known) {
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  for (int number = 1; number < argc; ++number) {
    std::printf("%s:", argv[number]);
    std::fflush(stdout);
    known.at(argv[number])();
    std::printf("\n");
  }
  return 0;
}

// Counts the tasks in flight.
struct gauge {
  int now = 0;
  int peak = 0;
  void enter() { peak = std::max(peak, ++now); }
  void leave() { --now; }
};
