// A service behind a concurrency limit.

#pragma once

#include "program.h"

#include <awaitlint/rt/service/concurrency_limit.h>
#include <awaitlint/rt/service/service_fn.h>

inline rt::Task<int> twice(int number) {
  co_await rt::sleep(1ms);
  co_return 2 * number;
}

using Doubler =
    rt::service::ConcurrencyLimit<decltype(rt::service::service_fn(twice))>;

inline Doubler make_doubler() { return {rt::service::service_fn(twice), 2}; }
