// What every program of the corpus starts from. It defines `async_main`.

#pragma once

#include <awaitlint/rt.h>
#include <awaitlint/rt/harness.h>

#include <array>
#include <cstdio>
#include <string>
#include <vector>

namespace rt = awaitlint::rt;
using namespace std::chrono_literals;

rt::Task<> async_main();

int main(int argc, char **argv) {
  return rt::harness::run(argc, argv, async_main);
}

inline void expect(const char *what, const std::string &got,
                   const std::string &wanted) {
  if (got != wanted)
    std::printf("harm: %s '%s', not '%s'\n", what, got.c_str(), wanted.c_str());
}

inline void expect(const char *what, std::size_t got, std::size_t wanted) {
  if (got != wanted)
    std::printf("harm: %s %zu, not %zu\n", what, got, wanted);
}
