// SplitMix64. Unlike the standard distributions, it gives the same sequence
// with every library, so a seed replays anywhere.

#ifndef AWAITLINT_RT_SRC_SCHEDULER_RANDOM_H
#define AWAITLINT_RT_SRC_SCHEDULER_RANDOM_H

#include <cstddef>
#include <cstdint>

namespace awaitlint::rt::detail {

class Random {
public:
  constexpr explicit Random(std::uint64_t seed) noexcept : state_(seed) {}

  /// A number below `count`.
  std::size_t pick(std::size_t count) noexcept {
    if (count <= 1)
      return 0;
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return (bits ^ (bits >> 31)) % count;
  }

private:
  std::uint64_t state_;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_SCHEDULER_RANDOM_H
