// A journal that keeps its lines in memory until it is closed.

#pragma once

#include "program.h"

#include <awaitlint/annotations.h>

// clang-format off
class AWAITLINT_ROLE("none", closed-by: close) Journal {
  // clang-format on
public:
  explicit Journal(std::string &disk) noexcept : disk_(disk) {}

  void append(const std::string &line) noexcept { pending_ += line + ';'; }

  rt::Task<> close() {
    co_await rt::yield_now();
    disk_ += pending_;
    pending_.clear();
  }

private:
  std::string &disk_;
  std::string pending_;
};
