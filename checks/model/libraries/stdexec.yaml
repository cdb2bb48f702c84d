# stdexec. Its algorithms are function objects, and `exec` is an alias of
# `experimental::execution`, or in older releases the namespace itself.
version: 1
namespaces: [stdexec]
opaque: [stdexec]

types:
  - {role: task, name: task, sticky: true}
  # The sender that most algorithms return. Awaiting an lvalue starts a copy.
  - {role: task, name: __sexpr, await: repeatable}
  - {role: group, names: [counting_scope, simple_counting_scope], closed-by: join}
  - {role: view, names: [counting_scope::token, simple_counting_scope::token]}
  - {role: stop-token, name: inplace_stop_token}

functions:
  - role: spawn
    name: spawn
    work: 0
    group: 1
    inline: true
    advice:
      - text: >-
          spawn a fixed number of workers that each take input in a loop, or
          count the tasks in flight and shed work at a limit
  # Starts at once, although it returns an ordinary sender.
  - role: spawn
    names: [spawn_future, ::experimental::execution::ensure_started]
    work: 0
    start: eager
    advice:
      - text: >-
          spawn a fixed number of workers that each take input in a loop, or
          count the tasks in flight and shed work at a limit
  - {role: reap, names: [counting_scope::join, simple_counting_scope::join]}
  - {role: token, name: inplace_stop_source::get_token}
  - {role: abort, names: [inplace_stop_source::request_stop, counting_scope::request_stop]}
  - {role: address, names: [counting_scope::get_token, simple_counting_scope::get_token]}
  - role: join
    names: [when_all, when_all_with_variant]
    fail-fast: true
    advice:
      - text: >-
          catch the failure inside each operand, or stop using the object after
          a failure
  - {role: immediate, names: [get_stop_token, get_scheduler, read_env, just]}
  - {role: operation, name: schedule}
  - {role: adapter, name: starts_on, work: 1}
  - role: adapter
    names: [continues_on, then, upon_error, upon_stopped, stopped_as_optional]
    work: 0
  - {role: adapter, name: __clsur::operator|, work: 0}
  - {role: adapter, names: [sync_wait, sync_wait_with_variant], synchronous: true,
     blocks: true, advice: [{text: await the work instead}]}
---
version: 1
namespaces: [experimental::execution, exec]
opaque: [experimental::execution]

types:
  - {role: task, name: __task::basic_task, sticky: true}
  - {role: task, names: [__when_any::__sender, __scope::__when_empty_sender],
     await: repeatable}
  # An Asio operation with the token use_sender.
  - {role: task, name: asio::detail::use_sender::sender, await: repeatable}
  - {role: task, name: __scope::__future, start: eager, drop: detaches}
  - {role: hop, name: __task::__reschedule_coroutine_on_t::__wrapper}
  - {role: group, name: __scope::async_scope, closed-by: on_empty}
  - {role: pool, names: [static_thread_pool, _pool_::_static_thread_pool::scheduler]}

functions:
  - role: spawn
    names: [start_detached, __scope::async_scope::spawn, __scope::async_scope::spawn_future]
    work: 0
    inline: true
    advice:
      - text: >-
          spawn a fixed number of workers that each take input in a loop, or
          count the tasks in flight and shed work at a limit
  - {role: reap, name: __scope::async_scope::on_empty}
  - {role: token, name: __scope::async_scope::get_stop_token}
  - {role: abort, name: __scope::async_scope::request_stop}
  - role: race
    name: __when_any::when_any
    advice:
      - text: >-
          let it finish in a task of its own in a scope, or close the stream
          when it loses
  - {role: operation, names: [schedule_after, schedule_at], family: timer, sleeps: true}
