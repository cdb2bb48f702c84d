# libcoro. Nothing in it cancels a task: the loser of a race runs on.
version: 1
namespaces: [coro]
# Other libraries have a namespace of that name too.
needs: detail::promise_base::final_awaitable
opaque: [coro]

types:
  - {role: task, name: task, await: rvalue-once}
  - {role: group, name: task_group}
  - {role: pool, name: thread_pool}
  # What coro::expected stands for before C++23.
  - {role: optional, name: ::tl::expected}
  - {role: empty-tag, name: ::tl::unexpected}

functions:
  - role: spawn
    names: [scheduler::spawn_detached, thread_pool::spawn_detached, task_group::start]
    work: 0
    advice:
      - text: >-
          await 'acquire' on a 'coro::semaphore' before each spawn; in the task,
          catch every exception and then await 'release'
  # Starts at once, although it returns the lazy task type.
  - role: spawn
    names: [scheduler::spawn_joinable, thread_pool::spawn_joinable]
    work: 0
    start: eager
    advice:
      - text: >-
          await 'acquire' on a 'coro::semaphore' before each spawn; in the task,
          catch every exception and then await 'release'
  - {role: join, name: when_all}
  - {role: blocks, names: [scheduler::shutdown, thread_pool::shutdown]}
  - {role: blocks, name: task_group::~task_group,
     advice: [{text: await the group before it ends}]}
  - {role: adapter, name: sync_wait, synchronous: true, blocks: true,
     advice: [{text: await the work instead}]}
  - {role: adapter, names: [scheduler::schedule, thread_pool::schedule], arity: 1}

  - role: race
    name: when_any
    losers: detached
    outcome: index
    advice:
      - text: >-
          use the operation's own time limit, or let one lasting task do the
          waiting; a 'std::stop_source' helps only a task that checks its token
          and owns its data
  - role: timeout
    name: scheduler::schedule
    with: ::std::chrono::duration
    losers: detached
    outcome: optional
    advice:
      - text: >-
          use the operation's own time limit, or let one lasting task do the
          waiting; a 'std::stop_source' helps only a task that checks its token
          and owns its data

  # Timers and readiness.
  - role: operation
    names: [scheduler::schedule_after, scheduler::schedule_at, scheduler::yield_for,
            scheduler::yield_until]
    family: timer
    sleeps: true
  - {role: operation, name: scheduler::poll}
  - {role: operation, name: thread_pool::schedule, arity: 0}

  # Permits and queues. Only a ring buffer is bounded.
  - {role: operation, name: semaphore::acquire, grade: consuming, takes: permit}
  - {role: operation, name: semaphore::try_acquire, takes: permit, synchronous: true}
  - {role: operation, name: semaphore::release, gives: permit}
  - role: operation
    names: [mutex::lock, mutex::scoped_lock, shared_mutex::lock]
    grade: consuming
    locks: true
  - {role: operation, name: shared_mutex::lock_shared, grade: consuming, locks: true, shared: true}
  - {role: operation, name: queue::pop, grade: consuming, direction: read,
     input: message, takes: item}
  - {role: operation, names: [queue::push, queue::emplace], direction: write, gives: item}
  - {role: operation, name: ring_buffer::consume, grade: consuming, direction: read,
     input: message, takes: item, gives: slot}
  - {role: operation, name: ring_buffer::produce, grade: consuming, direction: write,
     takes: slot, gives: item}

  # Sockets.
  - role: operation
    names: [net::tcp::server::accept, net::tls::server::accept]
    grade: consuming
    direction: read
    input: connection
  - role: operation
    names: [net::tcp::client::read_some, net::tls::client::recv]
    grade: consuming
    direction: read
    input: message
    buffer: 0
  - {role: operation, name: net::udp::peer::read_from, grade: consuming, direction: read,
     input: message, buffer: 0, lane: none}
  - {role: operation, name: net::tcp::client::read_exact, grade: partial, direction: read,
     input: message, buffer: 0}
  - {role: operation, name: net::tcp::client::write_some, grade: consuming, direction: write}
  - role: operation
    names: [net::tcp::client::write_all, net::tls::client::send]
    grade: partial
    direction: write

fixes:
  - {kind: twin, of: [sync_wait], in: [task], arity: 1, write: "co_await {work}"}
