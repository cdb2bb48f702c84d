// The outside world of a generated program. The linter sees only this header.
//
// Each call names its site with a number. The run's seed gives every site a
// habit (always, never, fast, slow), so that long paths are taken too.

#ifndef AWAITLINT_DIFFERENTIAL_INPUT_H
#define AWAITLINT_DIFFERENTIAL_INPUT_H

#include <awaitlint/rt.h>

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <string>
#include <variant>
#include <vector>

namespace rt = awaitlint::rt;

/// The only exception that a program throws on purpose.
struct Failure {};

class World;

class Input {
public:
  explicit Input(World& world) noexcept : world_(world) {}

  bool flip(int site) noexcept;
  /// 0, 1 or 2.
  int pick(int site) noexcept;

  void check(int site) {
    if (flip(site))
      throw Failure();
  }

  /// Some milliseconds.
  rt::Duration delay(int site) noexcept;
  /// Like `delay`, or else an hour.
  rt::Duration effort(int site) noexcept;

  /// A mutex that nobody else uses.
  std::mutex& mutex() noexcept;
  std::shared_mutex& shared_mutex() noexcept;
  /// May be taken for good, so it can only be tried.
  std::timed_mutex& busy_mutex(int site) noexcept;
  /// A new zero that outlives every task.
  int& counter() noexcept;
  /// May let another task hold three of the permits for a while.
  void compete(int site, const rt::Semaphore& semaphore) noexcept;

  // A peer serves the other end of these at its own pace, and may hang up.
  rt::Reader reader(int site) noexcept;
  rt::Writer writer(int site) noexcept;
  rt::mpsc::Receiver<int> inbox(int site) noexcept;
  rt::mpsc::Sender<int> outbox(int site) noexcept;
  rt::oneshot::Receiver<int> reply(int site) noexcept;

  // How much these give can grow with the size of the input.
  rt::mpsc::Receiver<int> requests(int site) noexcept;
  rt::Task<int> length(int site) noexcept;

  // Where a program stores what it has read.
  std::string bytes;
  std::vector<int> items;

private:
  World& world_;
};

/// A hand-written guard.
class Hold {
public:
  explicit Hold(std::mutex& mutex) : mutex_(mutex) { mutex_.lock(); }
  Hold(const Hold&) = delete;
  Hold& operator=(const Hold&) = delete;
  ~Hold() { mutex_.unlock(); }

private:
  std::mutex& mutex_;
};

using Program = rt::Task<> (*)(Input&);

/// The generated source defines it.
std::vector<Program> programs();

#endif // AWAITLINT_DIFFERENTIAL_INPUT_H
