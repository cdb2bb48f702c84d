# D++, the Discord library. Calling a job starts it, so there is no spawn function.
version: 1
namespaces: [dpp]
# Other projects have a namespace of that name too.
needs: task_dummy
opaque: [dpp]

types:
  # A dropped task throws where it next resumes.
  - role: task
    name: task
    start: eager
    await: value-once
    drop: cancels
    advice:
      - text: await the tasks in batches of limited size
  - {role: task, name: coroutine, await: value-once}
  - role: task
    name: job
    start: eager
    drop: detaches
    advice:
      - text: >-
          count the jobs in flight and shed work at a limit, or return a
          'dpp::task' and await it
  - {role: task, names: [async, awaitable], start: eager, await: value-once, drop: detaches}
  - {role: pool, name: thread_pool}

functions:
  - {role: abort, name: task::cancel}
  - {role: no-effect, names: [task::done, awaitable::valid, awaitable::await_ready]}
  - {role: adapter, name: basic_awaitable::sync_wait, work: this, synchronous: true,
     blocks: true, advice: [{text: await the work instead}]}
  - role: blocks
    names: [basic_awaitable::sync_wait_for, basic_awaitable::sync_wait_until]
    expires: true
    advice: [{text: "await a 'dpp::when_any' of the work and 'co_sleep'"}]

  - {role: operation, name: cluster::co_sleep, family: timer, sleeps: true}
  - {role: operation, name: event_router_t::when, input: message}
