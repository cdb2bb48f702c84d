# The thread locks of Abseil.
version: 1
namespaces: [absl]
opaque: [absl]

types:
  - {role: mutex, names: [Mutex, base_internal::SpinLock]}
  - role: guard
    names: [MutexLock, ReaderMutexLock, WriterMutexLock, MutexLockMaybe,
            ReleasableMutexLock, base_internal::SpinLockHolder]

functions:
  # The timed forms return with the lock held even when the time ran out.
  - role: lock
    names: [Mutex::Lock, Mutex::ReaderLock, Mutex::WriterLock,
            Mutex::LockWhen, Mutex::ReaderLockWhen, Mutex::WriterLockWhen,
            Mutex::LockWhenWithTimeout, Mutex::ReaderLockWhenWithTimeout,
            Mutex::WriterLockWhenWithTimeout, Mutex::LockWhenWithDeadline,
            Mutex::ReaderLockWhenWithDeadline, Mutex::WriterLockWhenWithDeadline,
            base_internal::SpinLock::Lock]
  - role: try-lock
    names: [Mutex::TryLock, Mutex::ReaderTryLock, Mutex::WriterTryLock,
            base_internal::SpinLock::TryLock]
  - role: unlock
    names: [Mutex::Unlock, Mutex::ReaderUnlock, Mutex::WriterUnlock,
            ReleasableMutexLock::Release, base_internal::SpinLock::Unlock]
  - role: blocks
    names: [Mutex::Await, Mutex::AwaitWithTimeout, Mutex::AwaitWithDeadline,
            CondVar::Wait, CondVar::WaitWithTimeout, CondVar::WaitWithDeadline,
            Notification::WaitForNotification, BlockingCounter::Wait]
  - {role: blocks, name: SleepFor, advice: [{text: await a timer}]}
