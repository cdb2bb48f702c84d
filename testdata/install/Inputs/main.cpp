#include <awaitlint/rt.h>

#include <cstdio>
#include <mutex>

namespace rt = awaitlint::rt;

std::mutex mutex;

rt::Task<int> answer() {
  std::lock_guard guard(mutex);
  co_await rt::sleep(std::chrono::milliseconds(1));
  co_return 42;
}

int main() { std::printf("%d\n", rt::Runtime().block_on(answer())); }
