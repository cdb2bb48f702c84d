# Seastar. Every future is already running and dropping one detaches it, so
# there is no spawn function.
version: 1
namespaces: [seastar]
opaque: [seastar]

types:
  - role: task
    name: future
    start: eager
    drop: detaches
    unlisted: work
    sharded: true
    advice:
      - text: >-
          await 'get_units' before each task starts, and move the units into a
          'finally' of the task
  - {role: task, name: shared_future, start: eager, await: shared}
  - {role: group, names: [gate, named_gate], closed-by: close}
  - {role: none, name: output_stream, closed-by: close}
  - {role: permit, name: semaphore_units}
  - {role: failure, name: coroutine::exception}
  - {role: stop-token, name: abort_source}
  - {role: mutex, name: util::spinlock}

  - {role: shared-pointer, names: [lw_shared_ptr, shared_ptr]}
  - {role: container, keeps: nothing, names: [basic_sstring, circular_buffer]}
  - {role: container, keeps: references, name: chunked_fifo}
  - {role: callable, name: noncopyable_function}
  - {role: view, name: coroutine::lambda}
  - {role: scope-guard, name: deferred_action}
  - {role: scalar, name: bool_class}

functions:
  - role: timeout
    name: with_timeout
    work: 1
    losers: detached
    outcome: throws
    throws: timed_out_error
    advice:
      - text: >-
          in place of 'with_timeout', await the work with its own time limit or
          the source of an 'abort_on_expiry'; if it takes neither, abort its
          queue or shut down its socket from a timer
  # Hands back every future.
  - {role: race, name: when_any, losers: kept, results: returned}
  - {role: join, names: [when_all, when_all_succeed]}
  - role: adapter
    names: [coroutine::as_future, coroutine::as_future_without_preemption_check]
    wraps: optional
  - role: adapter
    names: [coroutine::try_future, coroutine::try_future_without_preemption_check,
            coroutine::without_preemption_check, future::discard_result,
            future::or_terminate]
  - {role: adapter, name: future::get, synchronous: true, blocks: true,
     advice: [{text: await the future instead}]}
  - {role: blocks, name: future::wait, advice: [{text: await the future instead}]}
  - {role: blocks, name: posix_thread::join, joins: true}

  # Continuations, and calls that run a callable.
  - role: chain
    names: [future::then, future::then_unpack]
    after: this
    work: 0
    keeps: false
  - {role: chain, names: [future::finally, future::then_wrapped], after: this, work: 0,
     always: true, keeps: false}
  - role: chain
    names: [future::handle_exception, future::handle_exception_type]
    after: this
    work: 0
    on-failure: true
    keeps: false
  - {role: invoke, name: futurize_invoke, work: 0}
  - {role: chain, name: async, work: 0}
  - {role: chain, name: async, with: thread_attributes, work: 1}
  - {role: chain, name: with_scheduling_group, work: 1, keeps: false}
  - {role: chain, name: with_lock, work: last, keeps: false, takes: permit, locks: true}
  - {role: chain, name: with_shared, work: last, keeps: false, takes: permit, locks: true,
     shared: true}
  - {role: chain, names: [with_file, with_file_close_on_failure], after: 0, work: 1}
  - {role: chain, names: [with_closeable, with_stoppable], work: 1, lends: true,
     keeps: false}
  - {role: spawn, names: [with_gate, try_with_gate], work: 1, borrows: 1, group: 0,
     inline: true}
  - {role: chain, name: with_semaphore, work: last, takes: permit, object: 0, keeps: false}
  - {role: chain, name: do_with, work: last, borrows: last, lends: true}
  - {role: chain, name: parallel_for_each, work: last, borrows: last, concurrent: true}

  # Another shard runs the callable later, and keeps it until its future is ready.
  - role: spawn
    names: [smp::submit_to, smp::invoke_on_all, smp::invoke_on_others, sharded::invoke_on,
            sharded::invoke_on_all, sharded::invoke_on_others]
    given: callable
    work: last

  # Loops. A loop moves its callable after the first round that suspends.
  - {role: repeat, name: keep_doing, work: 0, rounds: endless, keeps: false}
  - {role: repeat, name: repeat, work: 0, borrows: 0, rounds: until-result, keeps: false}
  - {role: repeat, name: repeat_until_value, work: 0, rounds: until-result, keeps: false}
  - {role: repeat, name: do_until, work: 1, until: 0, keeps: false}
  # These keep only iterators, which may outlive a span or a range of numbers.
  - {role: repeat, name: do_for_each, work: last, borrows: 0, keeps: false}
  # Unlike the others, it keeps its callable in place.
  - {role: repeat, name: max_concurrent_for_each, arity: 3, work: last, borrows: 0,
     concurrent: true, limit: 1}
  - {role: repeat, name: max_concurrent_for_each, arity: 4, work: last, borrows: 0,
     concurrent: true, limit: 2}

  - role: enter
    names: [gate::enter, gate::try_enter, gate::hold, gate::try_hold, named_gate::enter,
            named_gate::try_enter, named_gate::hold, named_gate::try_hold]
  - {role: reap, names: [gate::close, named_gate::close]}
  - {role: lacks, name: future::failed, must-take: true}
  - {role: close, name: output_stream::detach}
  - {role: size, name: gate::get_count}
  - role: abort
    names: [abort_source::request_abort, abort_source::request_abort_ex,
            condition_variable::broken, queue::abort, server_socket::abort_accept]
  - {role: operation, names: [sleep, sleep_abortable], family: timer, sleeps: true}

  # Futures that stand for no work of their own.
  - role: operation
    names: [make_ready_future, make_exception_future, current_exception_as_future, now]
    ready: true
  - role: operation
    names: [yield, maybe_yield, promise::get_future, shared_future::get_future,
            shared_promise::get_shared_future, condition_variable::wait,
            queue::not_empty, queue::not_full, pollable_fd::readable,
            pollable_fd::writeable, connected_socket::wait_input_shutdown]

  # Permits and queues.
  - {role: operation, names: [get_units, basic_semaphore::wait], grade: consuming, takes: permit}
  - {role: operation, names: [try_get_units, basic_semaphore::try_wait], takes: permit,
     synchronous: true}
  - {role: operation, name: basic_semaphore::signal, gives: permit, synchronous: true}
  - role: operation
    names: [shared_mutex::lock, basic_rwlock::write_lock]
    grade: consuming
    locks: true
  - role: operation
    names: [shared_mutex::lock_shared, basic_rwlock::read_lock]
    grade: consuming
    locks: true
    shared: true
  - {role: operation, names: [get_unique_lock, basic_rwlock::hold_write_lock], locks: true}
  - {role: operation, names: [get_shared_lock, basic_rwlock::hold_read_lock], locks: true,
     shared: true}
  - {role: operation, name: queue::pop_eventually, grade: consuming, direction: read,
     input: message, takes: item, gives: slot}
  - {role: operation, name: pipe_reader::read, grade: consuming, direction: read,
     input: message, takes: item, gives: slot, last-sender: true}
  - role: operation
    names: [queue::push_eventually, pipe_writer::write]
    grade: consuming
    direction: write
    takes: slot
    gives: item
  - {role: operation, name: queue::pop, synchronous: true, direction: read,
     takes: item, gives: slot}
  - {role: operation, name: queue::push, synchronous: true, direction: write,
     takes: slot, gives: item}

  # Sockets and streams.
  - role: operation
    names: [server_socket::accept, pollable_fd::accept]
    grade: consuming
    direction: read
    input: connection
  - role: operation
    names: [input_stream::read, input_stream::read_up_to, data_source::get]
    grade: consuming
    direction: read
    input: message
    lane: read
  - {role: operation, name: net::datagram_channel::receive, grade: consuming, direction: read,
     input: message}
  - role: operation
    names: [input_stream::read_exactly, input_stream::consume, input_stream::skip]
    grade: partial
    direction: read
    input: message
    lane: read
  - {role: operation, names: [output_stream::write, output_stream::flush], grade: partial,
     direction: write}

  # Values.
  - {role: make, names: [make_lw_shared, make_shared, defer]}
  - role: address
    names: [enable_lw_shared_from_this::shared_from_this,
            enable_shared_from_this::shared_from_this]

fixes:
  - {kind: twin, of: [future::get], in: [future], write: "co_await {work}"}
  - {kind: twin, of: [::std::this_thread::sleep_for], in: [future],
     write: "co_await {@sleep}({args})"}
  - {kind: continuation, of: [future::then, future::then_wrapped, future::handle_exception],
     write: "{@coroutine::lambda}({lambda})"}
  - {kind: share, of: [enable_shared_from_this, enable_lw_shared_from_this],
     write: shared_from_this()}
