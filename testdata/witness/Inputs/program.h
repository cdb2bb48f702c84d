// What every program on the runtime starts from. It defines `async_main`.

#pragma once

#include "expect.h"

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
