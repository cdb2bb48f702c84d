// The linker's --wrap sends the program's calls of these pthread functions
// here. CMakeLists.txt lists the same names.

#include "monitor/held_locks.h"

#include <pthread.h>

namespace {

int after_attempt(int error, const void* lock) noexcept {
  if (error == 0)
    awaitlint::rt::detail::note_locked(lock);
  return error;
}

} // namespace

#define AWAITLINT_WRAP_LOCK(name, parameters, ...)                             \
  extern "C" int __real_##name parameters;                                     \
  extern "C" int __wrap_##name parameters {                                    \
    return after_attempt(__real_##name(__VA_ARGS__), lock);                    \
  }

#define AWAITLINT_WRAP_UNLOCK(name, parameters)                                \
  extern "C" int __real_##name parameters;                                     \
  extern "C" int __wrap_##name parameters {                                    \
    awaitlint::rt::detail::note_unlocking(lock);                               \
    return __real_##name(lock);                                                \
  }

using Mutex = pthread_mutex_t*;
using RwLock = pthread_rwlock_t*;
using Time = const timespec*;

// clang-tidy finds no configuration for a pasted name.
// NOLINTBEGIN(readability-identifier-naming)
AWAITLINT_WRAP_LOCK(pthread_mutex_lock, (Mutex lock), lock)
AWAITLINT_WRAP_LOCK(pthread_mutex_trylock, (Mutex lock), lock)
AWAITLINT_WRAP_LOCK(pthread_mutex_timedlock, (Mutex lock, Time end), lock, end)
AWAITLINT_WRAP_LOCK(pthread_mutex_clocklock,
                    (Mutex lock, clockid_t id, Time end), lock, id, end)
AWAITLINT_WRAP_UNLOCK(pthread_mutex_unlock, (Mutex lock))

AWAITLINT_WRAP_LOCK(pthread_rwlock_rdlock, (RwLock lock), lock)
AWAITLINT_WRAP_LOCK(pthread_rwlock_wrlock, (RwLock lock), lock)
AWAITLINT_WRAP_LOCK(pthread_rwlock_tryrdlock, (RwLock lock), lock)
AWAITLINT_WRAP_LOCK(pthread_rwlock_trywrlock, (RwLock lock), lock)
AWAITLINT_WRAP_LOCK(pthread_rwlock_timedrdlock, (RwLock lock, Time end), lock,
                    end)
AWAITLINT_WRAP_LOCK(pthread_rwlock_timedwrlock, (RwLock lock, Time end), lock,
                    end)
AWAITLINT_WRAP_LOCK(pthread_rwlock_clockrdlock,
                    (RwLock lock, clockid_t id, Time end), lock, id, end)
AWAITLINT_WRAP_LOCK(pthread_rwlock_clockwrlock,
                    (RwLock lock, clockid_t id, Time end), lock, id, end)
AWAITLINT_WRAP_UNLOCK(pthread_rwlock_unlock, (RwLock lock))
// NOLINTEND(readability-identifier-naming)
