// The state behind an Input, for one run.

#ifndef AWAITLINT_DIFFERENTIAL_WORLD_H
#define AWAITLINT_DIFFERENTIAL_WORLD_H

#include "input.h"

#include <cstdint>
#include <deque>
#include <functional>
#include <unordered_map>

class World {
public:
  /// Calls `exhausted` at each draw once the input is used up, since a program
  /// need not end.
  World(std::uint64_t seed, int size, std::function<void()> exhausted)
      : seed_(seed), size_(size), exhausted_(std::move(exhausted)) {}

  /// Below `bound`, and the same throughout the run for a site and a `trait`.
  int habit(int site, int trait, int bound) const;
  /// Below `bound`, and new each time.
  int draw(int site, int bound);
  /// The size of the input, or a few.
  int amount(int site);

  /// Fills some pipes, which takes an await and so must precede the program.
  rt::Task<> prepare();
  /// A pipe that an earlier writer has filled, as long as there are any.
  rt::Pipe full_pipe();

  std::deque<std::mutex> mutexes;
  std::deque<std::shared_mutex> shared_mutexes;
  std::deque<std::timed_mutex> timed_mutexes;
  std::deque<int> counters;

private:
  int hash(int site, int index, int bound) const;

  std::uint64_t seed_;
  int size_;
  std::function<void()> exhausted_;
  int draws_ = 0;
  std::unordered_map<int, int> draws_at_;
  std::vector<rt::Pipe> full_pipes_;
};

#endif // AWAITLINT_DIFFERENTIAL_WORLD_H
