# cppcoro. It has no race, timeout or semaphore.
version: 1
namespaces: [cppcoro]
opaque: [cppcoro]

types:
  - {role: task, name: task, await: rvalue-once}
  - {role: task, name: shared_task, await: shared}
  - {role: group, name: async_scope, closed-by: join}
  - {role: pool, name: static_thread_pool}
  - {role: stop-token, name: cancellation_token}
  - {role: scope-guard, name: scoped_lambda}

functions:
  - role: spawn
    name: async_scope::spawn
    work: 0
    inline: true
    advice:
      - text: >-
          spawn a fixed number of workers that each take input in a loop, or
          count the tasks in flight and await an 'async_auto_reset_event' at a
          limit
  - {role: reap, name: async_scope::join}
  - {role: token, name: cancellation_source::token}
  - {role: abort, name: cancellation_source::request_cancellation}
  - {role: join, names: [when_all, when_all_ready]}
  - {role: adapter, name: schedule_on, arity: 2, work: 1, hops: true}
  # task | schedule_on(pool)
  - {role: address, names: [schedule_on, resume_on], arity: 1}
  - {role: adapter, name: operator|, with: schedule_on_transform, work: 0, hops: true}
  # The task runs where it is, and the coroutine that awaits it moves.
  - {role: operation, name: resume_on, arity: 2, hops: true}
  - {role: operation, name: operator|, with: resume_on_transform, hops: true}
  - {role: adapter, name: sync_wait, synchronous: true, blocks: true,
     advice: [{text: await the work instead}]}

  - {role: operation, name: static_thread_pool::schedule}
  - {role: operation, names: [async_mutex::lock_async, async_mutex::scoped_lock_async],
     locks: true}
  - {role: operation, name: io_service::schedule_after, family: timer, sleeps: true}
  - {role: operation, name: net::socket::accept, grade: consuming, direction: read,
     input: connection}
  - {role: operation, name: net::socket::recv, grade: consuming, direction: read,
     input: message, buffer: 0}
  - {role: operation, name: net::socket::recv_from, grade: consuming, direction: read,
     input: message, buffer: 0, lane: none}
  - {role: operation, name: net::socket::send, grade: consuming, direction: write}
  - {role: close, names: [net::socket::close, net::socket::disconnect]}
  - {role: make, name: on_scope_exit}

fixes:
  - {kind: twin, of: [sync_wait], in: [task], arity: 1, write: "co_await {work}"}
