# The thread locks and containers of Abseil.
version: 1
namespaces: [absl]
opaque: [absl]

types:
  - {role: mutex, names: [Mutex, base_internal::SpinLock]}
  - role: guard
    names: [MutexLock, ReaderMutexLock, WriterMutexLock, MutexLockMaybe,
            ReleasableMutexLock, base_internal::SpinLockHolder]
  - {role: container, keeps: nothing, keyed: true, names: [flat_hash_map, btree_map]}
  - {role: container, keeps: nothing, names: [flat_hash_set, btree_set, InlinedVector]}
  - {role: container, keeps: references, keyed: true, name: node_hash_map}
  - {role: container, keeps: references, name: node_hash_set}

functions:
  - {role: remove, name: erase_if}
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
