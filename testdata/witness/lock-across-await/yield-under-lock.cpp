// An async generator yields under the lock, and its consumer calls back in.
//
// RUN: %witness %s %t
// HARM: stuck

#include "../Inputs/program.h"

#include <mutex>

class Sessions {
public:
  rt::Generator<int> list() {
#ifdef FAULTY
    const std::scoped_lock lock(mutex_);
    for (const int id : ids_)
      co_yield id; // warning
#else
    for (const int id : snapshot())
      co_yield id;
#endif
  }

  void expire(int id) {
    const std::scoped_lock lock(mutex_);
    std::erase(ids_, id);
  }

  std::vector<int> snapshot() {
    const std::scoped_lock lock(mutex_);
    return ids_;
  }

private:
  std::mutex mutex_;
  std::vector<int> ids_{1, 2, 3};
};

rt::Task<> async_main() {
  Sessions sessions;
  rt::Generator<int> ids = sessions.list();
  while (const auto id = co_await ids.next())
    sessions.expire(*id);
  expect("the number of sessions left is", sessions.snapshot().size(), 0);
}
