# concurrencpp. Nothing in it cancels a task, and dropping a result detaches it.
version: 1
namespaces: [concurrencpp]
opaque: [concurrencpp]

types:
  - role: task
    names: [result, null_result]
    start: eager
    drop: detaches
    advice:
      - text: await a batch of limited size with 'when_all'
  - {role: task, name: lazy_result}
  - {role: task, name: shared_result, start: eager, await: shared}
  - {role: permit, name: scoped_async_lock}
  - {role: pool, names: [thread_pool_executor, thread_executor, worker_thread_executor]}
  - {role: any-executor, name: executor}
  # A coroutine that takes it starts on the executor that follows.
  - {role: hop, name: executor_tag}

functions:
  - role: spawn
    names: [executor::post, executor::submit, derivable_executor::post,
            derivable_executor::submit]
    work: 0
    lends: true
    advice:
      - text: use 'submit', and await a batch of limited size with 'when_all'
  - role: spawn
    name: lazy_result::run
    work: this
    consumes: true
    inline: true
    advice:
      - text: await a batch of limited size with 'when_all'
  - {role: adapter, names: [result::resolve, lazy_result::resolve], work: this,
     consumes: true, wraps: optional}

  # Hands back every result.
  - {role: race, name: when_any, losers: kept, results: returned}
  - {role: join, name: when_all}

  - {role: adapter, name: result::get, work: this, consumes: true, synchronous: true,
     blocks: true, advice: [{text: await the result instead}]}
  - {role: join, names: [result::wait, shared_result::wait, shared_result::get],
     blocks: true, advice: [{text: await the result instead}]}
  - role: blocks
    names: [result::wait_for, result::wait_until, shared_result::wait_for,
            shared_result::wait_until]
    expires: true
    advice: [{text: await the result instead}]
  - role: blocks
    names: [manual_executor::wait_for_task, manual_executor::wait_for_tasks,
            manual_executor::wait_for_task_for, manual_executor::wait_for_tasks_for,
            manual_executor::wait_for_task_until, manual_executor::wait_for_tasks_until]

  # Each goes on with the executor that it is given.
  - {role: operation, name: resume_on, hops: true}
  - {role: operation, name: timer_queue::make_delay_object, family: timer, sleeps: true,
     hops: true}
  - {role: operation, names: [async_lock::lock, scoped_async_lock::lock], locks: true}
  - {role: operation, names: [make_ready_result, make_exceptional_result], ready: true}
  - {role: operation, name: result_promise::get_result}
