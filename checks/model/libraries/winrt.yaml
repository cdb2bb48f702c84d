# C++/WinRT. A call starts an operation, and dropping that leaves it running.
version: 1
namespaces: [winrt]
# An app's own classes are in this namespace too, but not in the library's folder.
opaque: [winrt]

types:
  - role: task
    name: fire_and_forget
    start: eager
    drop: detaches
    advice:
      - text: count the operations in flight and shed work at a limit, or await each
  # These resume on the system's thread pool. The first is local to its function.
  - role: hop
    names: [resume_background::awaitable, impl::timespan_awaiter, impl::signal_awaiter,
            thread_pool]
  - {role: immediate, names: [get_cancellation_token_t, get_progress_token_t]}
  - {role: mutex, name: slim_mutex}
  - {role: guard, names: [slim_lock_guard, slim_shared_lock_guard]}
  - {role: container, name: hstring}
  - {role: view, name: array_view}
  - {role: shared-pointer, name: com_ptr}

functions:
  # It cancels nothing. A named loser can still be cancelled.
  - role: race
    name: when_any
    losers: detached
    lent: kept
    advice:
      - text: name each operation, and call 'Cancel' on it after the race
  - {role: join, name: when_all}
  - {role: adapter, name: resume_agile}
  - {role: operation, name: resume_after, family: timer, sleeps: true}
  - {role: operation, name: resume_foreground, hops: true}
  - {role: blocks, names: [slim_condition_variable::wait, slim_condition_variable::wait_for]}
  - {role: make, name: make_self}
  - {role: address, name: implements::get_strong}
---
version: 1
namespaces: [winrt::Windows::Foundation]

types:
  # An await sets the completion handler, and a second one throws.
  - role: task
    names: [IAsyncAction, IAsyncActionWithProgress, IAsyncOperation,
            IAsyncOperationWithProgress]
    start: eager
    drop: detaches
    advice:
      - text: count the operations in flight and shed work at a limit, or await each

functions:
  - role: abort
    names: [IAsyncAction::Cancel, IAsyncActionWithProgress::Cancel,
            IAsyncOperation::Cancel, IAsyncOperationWithProgress::Cancel]
  # It may follow an await, since it sets no handler on a finished operation.
  - role: join
    names: [IAsyncAction::get, IAsyncActionWithProgress::get, IAsyncOperation::get,
            IAsyncOperationWithProgress::get]
    blocks: true
    advice: [{text: "await the operation, or await 'resume_background' first"}]
  - role: blocks
    names: [IAsyncAction::wait_for, IAsyncActionWithProgress::wait_for,
            IAsyncOperation::wait_for, IAsyncOperationWithProgress::wait_for]
    expires: true
    advice: [{text: "await the operation, or await 'resume_background' first"}]
