# The locks, waits and thread-local pointer of Boost.Thread.
version: 1
namespaces: [boost]

types:
  - role: mutex
    names: [mutex, timed_mutex, recursive_mutex, recursive_timed_mutex, shared_mutex]
  - role: guard
    names: [lock_guard, unique_lock, shared_lock, upgrade_lock, shared_lock_guard,
            strict_lock, detail::try_lock_wrapper, const_strict_lock_ptr,
            strict_lock_ptr, const_unique_lock_ptr, unique_lock_ptr]
  - {role: defer-tag, name: defer_lock_t}
  - role: try-tag
    names: [try_to_lock_t, chrono::duration, chrono::time_point, posix_time::ptime,
            posix_time::time_duration, posix_time::seconds,
            date_time::subsecond_duration]
  - {role: adopt-tag, name: adopt_lock_t}

functions:
  - {role: lock, names: [lock, shared_mutex::lock_upgrade]}
  - {role: unlock, name: shared_mutex::unlock_upgrade}
  - role: try-lock
    names: [timed_mutex::timed_lock, recursive_timed_mutex::timed_lock,
            shared_mutex::timed_lock, shared_mutex::timed_lock_shared,
            shared_mutex::timed_lock_upgrade, shared_mutex::try_lock_upgrade,
            shared_mutex::try_lock_upgrade_for, shared_mutex::try_lock_upgrade_until,
            unique_lock::timed_lock, shared_lock::timed_lock]
  - {role: try-lock, name: try_lock, success: -1}
  - role: blocks
    names: [condition_variable::wait, condition_variable::wait_for,
            condition_variable::wait_until, condition_variable::timed_wait,
            condition_variable_any::wait, condition_variable_any::wait_for,
            condition_variable_any::wait_until, condition_variable_any::timed_wait]
  - role: blocks
    names: [barrier::wait, barrier::count_down_and_wait, latch::wait,
            latch::count_down_and_wait]
  - {role: blocks, names: [latch::wait_for, latch::wait_until], expires: true}
  - {role: blocks, names: [thread::join, thread_group::join_all], joins: true}
  - {role: blocks, names: [thread::timed_join, thread::try_join_for, thread::try_join_until],
     joins: true, expires: true}
  - {role: blocks, names: [this_thread::sleep, this_thread::sleep_for, this_thread::sleep_until],
     advice: [{text: await a timer}]}
  - role: per-thread
    names: [thread_specific_ptr::get, thread_specific_ptr::operator->,
            thread_specific_ptr::operator*]
  - {role: blocks, names: [atomics::atomic::wait, atomics::detail::atomic_flag_impl::wait]}
