# The C++ standard library, and the members that every type of a role shares.
version: 1
namespaces: [std]
opaque: [std, __gnu_cxx]

types:
  - role: mutex
    names: [mutex, recursive_mutex, timed_mutex, recursive_timed_mutex,
            shared_mutex, shared_timed_mutex]
  - {role: guard, names: [lock_guard, scoped_lock, unique_lock, shared_lock]}
  - {role: defer-tag, name: defer_lock_t}
  - {role: try-tag, names: [try_to_lock_t, chrono::duration, chrono::time_point]}
  - {role: adopt-tag, name: adopt_lock_t}

  - {role: immediate, name: suspend_never}
  - {role: task, name: future, start: eager, drop: detaches}
  - {role: task, name: shared_future, start: eager, await: shared}
  - {role: stop-token, name: stop_token}
  - {role: thread, names: [thread, jthread]}

  - {role: optional, names: [optional, expected]}
  - {role: empty-tag, names: [nullopt_t, unexpected, unexpect_t]}
  - {role: in-place-tag, name: in_place_t}
  - {role: unique-pointer, name: unique_ptr}
  - {role: shared-pointer, names: [shared_ptr, weak_ptr]}
  - {role: view, names: [reference_wrapper, span, basic_string_view]}
  - {role: variant, name: variant}
  - {role: tuple, names: [tuple, pair, array]}
  - {role: container, keeps: nothing, names: [vector, priority_queue, basic_string, flat_set]}
  - {role: container, keeps: nothing, keyed: true, name: flat_map}
  - role: container
    keeps: references
    names: [deque, queue, stack, unordered_set, unordered_multiset, unordered_multimap]
  - {role: container, keeps: references, keyed: true, name: unordered_map}
  - {role: container, names: [list, forward_list, set, multiset, multimap]}
  - {role: container, keyed: true, name: map}
  - {role: callable, names: [function, move_only_function, copyable_function]}
  - {role: scalar, names: [atomic, error_condition]}
  - {role: status, names: [error_code, __exception_ptr::exception_ptr, exception_ptr]}
  - {role: assertion, name: logic_error}

functions:
  # Locks.
  - {of: mutex, role: lock, names: [lock, lock_shared]}
  - {of: mutex, role: unlock, names: [unlock, unlock_shared]}
  - of: mutex
    role: try-lock
    names: [try_lock, try_lock_for, try_lock_until, try_lock_shared,
            try_lock_shared_for, try_lock_shared_until]
  - {of: guard, role: lock, name: lock}
  - {of: guard, role: unlock, name: unlock}
  - {of: guard, role: try-lock, names: [try_lock, try_lock_for, try_lock_until]}
  - {of: guard, role: owns-lock, names: [owns_lock, operator bool]}
  - {of: guard, role: disown-lock, name: release}
  - {of: guard, role: value, name: mutex}
  - {of: guard, role: swap, name: swap}
  - {role: lock, name: lock}
  - {role: try-lock, name: try_lock, success: -1}
  - role: blocks
    names: [condition_variable::wait, condition_variable::wait_for,
            condition_variable::wait_until, condition_variable_any::wait,
            condition_variable_any::wait_for, condition_variable_any::wait_until,
            atomic::wait, atomic_flag::wait, latch::wait, latch::arrive_and_wait,
            barrier::wait, barrier::arrive_and_wait,
            future::wait_for, future::wait_until, shared_future::get,
            shared_future::wait, shared_future::wait_for, shared_future::wait_until]
  - {role: blocks, names: [thread::join, jthread::join], joins: true}
  - role: blocks
    names: [this_thread::sleep_for, this_thread::sleep_until]
    advice:
      - text: await a timer
  - role: spins
    names: [atomic_flag::test_and_set, atomic::exchange,
            atomic::compare_exchange_weak, atomic::compare_exchange_strong]

  # Work.
  - {role: resume, names: [coroutine_handle::resume, coroutine_handle::operator()]}
  - {role: token, name: stop_source::get_token}
  - {role: abort, name: stop_source::request_stop}
  - {role: forever, names: [chrono::duration::max, chrono::time_point::max]}
  - {role: adapter, name: future::get, synchronous: true, blocks: true}
  - {role: join, name: future::wait, blocks: true}
  - role: operation
    names: [counting_semaphore::acquire, counting_semaphore::try_acquire_for,
            counting_semaphore::try_acquire_until]
    takes: permit
    synchronous: true
    blocks: true
  - {role: operation, name: counting_semaphore::try_acquire, takes: permit, synchronous: true}
  - {role: operation, name: counting_semaphore::release, gives: permit, synchronous: true}

  # Values.
  - {role: same, arity: 1, names: [move, forward, as_const, move_if_noexcept]}
  - {role: address, names: [addressof, ref, cref, enable_shared_from_this::shared_from_this,
                            enable_shared_from_this::weak_from_this]}
  - {role: value, names: [system_error::code, make_error_code, make_error_condition,
                          static_pointer_cast, weak_ptr::lock, as_bytes, as_writable_bytes]}
  - {role: swap, name: swap}
  - {role: exchange, name: exchange}
  - {role: make, names: [make_unique, make_shared, make_optional, make_pair, make_tuple]}
  - {role: tie, name: tie}
  - {role: get, name: get, checked: true}
  - {role: get-if, name: get_if}
  - {role: holds, name: holds_alternative}
  - {role: visit, name: visit}
  - {role: invoke, name: invoke}
  - {role: repeat, names: [for_each, for_each_n], work: 2}
  - {role: clamp, name: min}
  - {role: clamp, name: clamp, object: 2}
  - {role: remove, names: [erase, erase_if]}
  # What these return leads into the container of their first argument.
  - role: iterator
    names: [find, find_if, find_if_not, lower_bound, upper_bound, min_element, max_element,
            ranges::find, ranges::find_if, ranges::find_if_not, ranges::lower_bound,
            ranges::upper_bound, ranges::min_element, ranges::max_element,
            ranges::views::__adaptor::operator|, ranges::operator|, ranges::views::keys,
            ranges::views::values, ranges::views::reverse]
  - {role: size, names: [size, ssize]}
  - {role: is-empty, name: empty}

  # Wrappers.
  - {of: optional, role: content, name: operator*}
  - {of: optional, role: content, name: value, checked: true}
  - {of: optional, role: lacks, name: has_error}
  - {of: optional, role: content-address, name: operator->}
  - {of: optional, role: truth, names: [has_value, operator bool]}
  - {of: optional, role: emplace, name: emplace}
  - {of: optional, role: assign, name: reset}
  - {of: optional, role: swap, name: swap}
  - {of: unique-pointer, role: content, name: operator*}
  - {of: unique-pointer, role: content-address, names: [operator->, get]}
  - {of: unique-pointer, role: truth, name: operator bool}
  - {of: unique-pointer, role: assign, name: reset}
  - {of: unique-pointer, role: exchange, name: release}
  - {of: unique-pointer, role: swap, name: swap}
  - {of: shared-pointer, role: content, name: operator*}
  - {of: shared-pointer, role: content-address, names: [operator->, get]}
  - {of: shared-pointer, role: truth, name: operator bool}
  - {of: shared-pointer, role: assign, name: reset}
  - {of: shared-pointer, role: swap, name: swap}
  - {of: shared-pointer, role: size, name: use_count}
  - {of: view, role: content, names: [get, operator]}
  - {of: view, role: value, names: [data, first, last, subspan, substr]}
  - {of: view, role: size, names: [size, length, empty]}
  - {of: variant, role: value, name: index}
  - {of: tuple, role: element, names: ["operator[]", at, front]}
  - {of: tuple, role: address, name: data}
  - {of: tuple, role: size, name: size}
  - {of: container, role: element, names: ["operator[]", at, front, back, top]}
  - {of: container, role: address, names: [data, c_str, operator]}
  - of: container
    role: iterator
    names: [begin, cbegin, rbegin, crbegin, find, lower_bound, upper_bound, equal_range]
  - {of: container, role: size, names: [size, length]}
  - {of: container, role: is-empty, name: empty}
  - of: container
    role: store
    names: [push_back, emplace_back, push_front, emplace_front, push, emplace,
            insert, try_emplace, insert_or_assign, append, operator+=]
  - {of: container, role: remove, names: [erase, pop, pop_front, pop_back, remove_if, extract]}
  - {of: container, role: resize, name: resize}
  - {of: container, role: clear, name: clear}
  - {of: container, role: swap, name: swap}
  - {of: group, role: size, names: [size, empty]}
  - {of: callable, role: invoke, name: operator()}
  - {of: scalar, role: value, names: [load, value, operator, operator bool]}
  - {of: scalar, role: assign, name: store}
  - {of: scalar, role: step, names: [fetch_add, fetch_sub]}
  - {of: status, role: truth, names: [operator bool, failed]}
  - {of: status, role: value, names: [value, operator]}
  - {of: status, role: assign, name: clear}

fixes:
  - {kind: guard, of: [lock_guard, scoped_lock, unique_lock], arity: 1, write: "{@unique_lock}"}
  - {kind: share, of: [enable_shared_from_this], write: shared_from_this()}
