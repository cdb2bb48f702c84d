// The command line of a program that runs under the harness.

#ifndef AWAITLINT_RT_HARNESS_OPTIONS_H
#define AWAITLINT_RT_HARNESS_OPTIONS_H

#include <awaitlint/rt/runtime.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace awaitlint::rt::harness {

enum class Transport : std::uint8_t { pipe, tcp };

struct Options {
  SchedulerKind scheduler = SchedulerKind::simulation;
  Transport transport = Transport::pipe;
  std::size_t seed = 0;
  std::size_t runs = 1;
  std::size_t workers = 2;
  std::size_t size = 16;
  std::size_t limit_ms = 10'000;
};

inline constexpr std::string_view usage =
    "[--scheduler=simulation|current-thread|multi-thread] "
    "[--transport=pipe|tcp]\n"
    "       [--seed=N] [--runs=N] [--workers=N] [--size=N] [--limit-ms=N]";

/// Throws std::invalid_argument.
Options parse_options(std::span<char* const> arguments);

} // namespace awaitlint::rt::harness

#endif // AWAITLINT_RT_HARNESS_OPTIONS_H
