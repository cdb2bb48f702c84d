# libunifex. Its algorithms are function objects, and most of its classes are
# called `type`.
version: 1
namespaces: [unifex]
opaque: [unifex]

types:
  # Both task and nothrow_task. It is not `sticky`, since `schedule` moves it for good.
  - {role: task, name: _task::_task::type}
  # Senders. Awaiting an lvalue starts a copy.
  - role: task
    names: [_seq::_sndr::type, _then::_sender::type, _when_all::_sender::type,
            _stop_when::_sndr::type, async_mutex::lock_sender]
    await: repeatable
  - {role: task, name: _spawn_future::_future::type, start: eager, drop: cancels}
  # The namespace v1 is inline.
  - role: group
    names: [_async_scope::async_scope, v0::_async_scope::async_scope,
            v2::_async_scope::async_scope]
  - role: pool
    names: [_static_thread_pool::context, _static_thread_pool::context::scheduler,
            _new_thread::context, _new_thread::context::scheduler]
  - {role: stop-token, name: inplace_stop_token}
  - {role: scope-guard, name: scope_guard}
  - {role: view, name: span}

functions:
  # `arity` leaves out the forms that wait for a sender on the left of `|`.
  - role: spawn
    names: [spawn_detached, spawn_future]
    arity: 3
    work: 0
    group: 1
    advice:
      - text: >-
          spawn a fixed number of workers that each take input in a loop, or
          count the tasks in flight and shed work at a limit
  - role: spawn
    names: [_async_scope::async_scope::spawn, _async_scope::async_scope::detached_spawn,
            v0::_async_scope::async_scope::spawn]
    work: 0
    advice:
      - text: >-
          spawn a fixed number of workers that each take input in a loop, or
          count the tasks in flight and shed work at a limit
  - role: spawn
    names: [_async_scope::async_scope::spawn_on, _async_scope::async_scope::detached_spawn_on,
            v0::_async_scope::async_scope::spawn_on]
    work: 1
    advice:
      - text: >-
          spawn a fixed number of workers that each take input in a loop, or
          count the tasks in flight and shed work at a limit
  - role: reap
    names: [_async_scope::async_scope::complete, _async_scope::async_scope::cleanup,
            v0::_async_scope::async_scope::complete, v0::_async_scope::async_scope::cleanup,
            v2::_async_scope::async_scope::join]
  - {role: size, name: v2::_async_scope::async_scope::use_count}
  - {role: token, name: inplace_stop_source::get_token}
  - {role: abort, name: inplace_stop_source::request_stop}

  # These stop their losers and wait for them.
  - role: race
    name: when_any
    advice:
      - text: >-
          let it finish in a task of its own in a scope, or close the stream
          when it loses
  - role: timeout
    name: stop_when
    arity: 2
    work: 0
    results: returned
    advice:
      - {for: consuming, text: "let it finish in a task of its own in a scope"}
      - {for: partial, text: "let it finish in a task of its own, or close the stream"}
      - text: leave out 'detach_on_cancel', so that 'stop_when' waits for the work
  - role: join
    names: [when_all, when_all_range]
    fail-fast: true
    advice:
      - text: >-
          catch the failure inside each operand, or stop using the object after
          a failure
  - {role: adapter, name: detach_on_cancel_impl::detach_on_cancel, losers: detached}

  - {role: adapter, name: _on::on, work: 1}
  - {role: adapter, names: [via, then], arity: 2, work: 0}
  - {role: adapter, name: _done_as_opt::_cpo::done_as_optional, arity: 1, wraps: optional}
  - {role: adapter, names: [sync_wait, sync_wait_r], arity: 1, synchronous: true, blocks: true,
     advice: [{text: await the work instead}]}
  - {role: invoke, name: _co_invoke::co_invoke, work: 0, keeps: true}

  - {role: immediate, names: [_just_cpo::just, stop_if_requested]}
  - {role: operation, name: schedule, hops: true}
  - role: operation
    names: [_schedule_after::schedule_after, _schedule_at::schedule_at]
    family: timer
    sleeps: true
  - {role: operation, names: [async_mutex::async_lock, v2::async_mutex::async_lock],
     grade: consuming, takes: permit}
  - {role: operation, names: [async_mutex::unlock, v2::async_mutex::unlock],
     synchronous: true, gives: permit}
  - {role: operation, name: _io_cpo::async_read_some, grade: consuming, direction: read,
     input: message, buffer: 1}
  - {role: operation, name: _io_cpo::async_write_some, grade: consuming, direction: write}
