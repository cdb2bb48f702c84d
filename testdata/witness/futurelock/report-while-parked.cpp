// A save loses to a timer with its lock held, and the report wants that lock.
//
// RUN: %witness %s %t
// HARM: stuck|exception deadlock

#include "../Inputs/program.h"

struct Store {
  rt::Mutex mutex;
  rt::CancellationToken disk_is_free;
  std::size_t saved = 0;
};

rt::Task<> save(Store &store) {
  const rt::MutexGuard guard = co_await store.mutex.lock();
  co_await store.disk_is_free.cancelled();
  ++store.saved;
}

rt::Task<> report(Store &store) {
  const rt::MutexGuard guard = co_await store.mutex.lock();
  std::printf("%zu saved\n", store.saved);
}

rt::Task<> async_main() {
  Store store;
#ifdef FAULTY
  auto saving = save(store);
#else
  auto saving = rt::spawn(save(store));
#endif
  if ((co_await rt::select_biased(saving, rt::sleep(1ms))).index() == 1) {
    store.disk_is_free.cancel();
    co_await report(store); // warning
    co_await saving;
  }
  expect("the number of saves is", store.saved, 1);
}
