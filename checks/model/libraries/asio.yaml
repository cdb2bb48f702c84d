# Asio, standalone and in Boost.
#
# The completion token decides whether a call starts at once, and the return
# type shows which token it was, so tokens such as use_awaitable need no entry.
version: 1
namespaces: [asio, boost::asio]
opaque: [asio, boost::asio, boost::system]

types:
  - {role: task, name: awaitable}
  # Awaiting an lvalue starts a copy.
  - role: task
    names: [deferred_async_operation, deferred_sequence, deferred_conditional,
            deferred_values]
    await: repeatable
  - {role: task, name: experimental::promise, start: eager, drop: cancels}
  - {role: task, name: experimental::coro, await: repeatable}
  - role: immediate
    names: [this_coro::executor_t, this_coro::cancellation_state_t,
            this_coro::reset_cancellation_state_0_t,
            this_coro::reset_cancellation_state_1_t,
            this_coro::reset_cancellation_state_2_t,
            this_coro::throw_if_cancelled_0_t, this_coro::throw_if_cancelled_1_t]

  - {role: callable, name: detail::awaitable_as_function}
  - {role: event-loop, name: io_context}
  - {role: pool, names: [thread_pool, thread_pool::basic_executor_type, basic_system_executor]}
  - {role: any-executor, name: any_io_executor}
  - {role: strand, names: [strand, io_context::strand]}
  - {role: stop-token, name: cancellation_slot}

  - role: view
    names: [mutable_buffer, const_buffer, dynamic_string_buffer, dynamic_vector_buffer]
  - {role: container, keeps: nothing, name: basic_streambuf}
  - {role: status, name: ::boost::system::error_code}
  - {role: scalar, name: ::boost::system::error_condition}
  - {role: status-token, names: [redirect_error_t, partial_redirect_error]}

functions:
  - role: spawn
    name: co_spawn
    work: 1
    handler: 2
    dispatches: true
    advice:
      - text: >-
          await 'async_send' on a bounded 'concurrent_channel' before each
          spawn, and call 'try_receive' on it in the completion handler
  - role: spawn
    name: co_spawn
    with: detached_t
    work: 1
    dispatches: true
    swallows: true
    advice:
      - text: >-
          await 'async_send' on a bounded 'concurrent_channel' before each
          spawn, and call 'try_receive' on it in the completion handler
  - {role: spawn, name: experimental::co_spawn, work: 0, handler: 1}
  # 'spawn' has no entry. Its stackful callers join work by calls that take a
  # 'yield_context', and those don't look like waits.

  # Combinators. A finished socket operation beats a timer in the same reactor
  # pass, unless another thread runs the timer's handler first.
  - role: race
    name: experimental::awaitable_operators::operator||
    outcome: index
    awaits-success: true
    pairs:
      - {operand: socket, rival: timer, loses: on-threads}
    advice:
      - for: consuming
        needs: cancel_after
        text: >-
          in place of '||', give the operation a 'cancel_after' token, which
          keeps its result, or await it in a coroutine of its own
      - for: consuming
        text: >-
          await it in a coroutine of its own, or use 'make_parallel_group' and
          read every result
      - text: >-
          let it finish in a coroutine of its own, or close the stream when it
          loses
  - role: join
    name: experimental::awaitable_operators::operator&&
    fail-fast: true
    advice:
      - text: >-
          pass 'as_tuple' to every operand, so that a failure cancels nothing,
          or close the stream after a failure
  - {role: bundle, name: experimental::make_parallel_group}
  - role: join
    names: [experimental::parallel_group::async_wait,
            experimental::ranged_parallel_group::async_wait]
    work: this
  - role: race
    names: [experimental::parallel_group::async_wait,
            experimental::ranged_parallel_group::async_wait]
    with: experimental::wait_for_one
    work: this
    results: returned
    outcome: order
    code: error::operation_aborted
    pairs:
      - {operand: socket, rival: timer, loses: on-threads}
    advice:
      - resumes: true
        text: >-
          read the result of every operand, not only of the first to finish, or
          close the stream when it loses
  - role: race
    names: [experimental::parallel_group::async_wait,
            experimental::ranged_parallel_group::async_wait]
    with: experimental::wait_for_one_success
    work: this
    results: returned
    outcome: order
    code: error::operation_aborted
    pairs:
      - {operand: socket, rival: timer, loses: on-threads}
    advice:
      - resumes: true
        text: >-
          read the result of every operand, not only of the first to succeed, or
          close the stream when it loses
  - role: adapter
    names: [deferred_async_operation::operator(), deferred_sequence::operator(),
            experimental::promise::operator()]
  - {role: adapter, name: operator|}
  - {role: same, name: detail::awaitable_as_function::operator()}
  - {role: abort, names: [experimental::promise::cancel, cancellation_signal::emit]}
  - {role: token, name: cancellation_signal::slot}

  # Timers and readiness.
  - role: operation
    names: [basic_waitable_timer::async_wait, basic_deadline_timer::async_wait]
    family: timer
    sleeps: true
  - role: operation
    names: [basic_socket::async_wait, basic_socket_acceptor::async_wait,
            posix::basic_descriptor::async_wait]
    direction: read
    readies: true
  - {role: operation, name: basic_socket::available, synchronous: true, direction: read,
     readies: true}
  - role: non-blocking
    names: [basic_socket::non_blocking, basic_socket_acceptor::non_blocking,
            posix::basic_descriptor::non_blocking]
    arity: 1
  - {role: operation, name: basic_socket::async_connect, fails: true}
  - {role: operation, name: ip::basic_resolver::async_resolve, copies: true, fails: true}

  # The coroutine goes on with its token's executor, whichever ran the handler.
  - role: operation
    names: [post, defer, dispatch]
    executor: 1
    bypasses: 0
    advice:
      - text: >-
          pass the token through 'bind_executor', which holds until the next
          await, or await a 'co_spawn' of the work on that executor
  - {role: operation, names: [post, defer, dispatch], with: executor_binder, executor: last,
     hops: true}
  - {role: spawn, names: [post, defer], given: callable, with: thread_pool, work: last}
  # The queue ends a handler as soon as it returns.
  - {role: spawn, names: [post, defer, dispatch], given: coroutine, work: last, keeps: false}

  # Single steps.
  - role: operation
    names: [basic_datagram_socket::async_receive,
            basic_datagram_socket::async_receive_from,
            basic_raw_socket::async_receive, basic_raw_socket::async_receive_from,
            basic_seq_packet_socket::async_receive]
    grade: consuming
    family: socket
    direction: read
    input: message
    buffer: 0
    lane: none
  - role: operation
    names: [basic_stream_socket::async_read_some, basic_stream_socket::async_receive,
            posix::basic_stream_descriptor::async_read_some,
            basic_readable_pipe::async_read_some, basic_serial_port::async_read_some]
    grade: consuming
    family: socket
    direction: read
    input: message
    buffer: 0
  - role: operation
    names: [basic_stream_socket::async_write_some, basic_stream_socket::async_send,
            basic_datagram_socket::async_send, basic_datagram_socket::async_send_to,
            basic_raw_socket::async_send, basic_raw_socket::async_send_to,
            basic_seq_packet_socket::async_send,
            posix::basic_stream_descriptor::async_write_some,
            basic_writable_pipe::async_write_some, basic_serial_port::async_write_some]
    grade: consuming
    family: socket
    direction: write
  - role: operation
    name: basic_socket_acceptor::async_accept
    grade: consuming
    family: socket
    direction: read
    input: connection
  - role: operation
    name: basic_signal_set::async_wait
    grade: consuming
    direction: read
    input: message

  # Channels.
  - role: operation
    names: [experimental::basic_channel::async_receive,
            experimental::basic_concurrent_channel::async_receive]
    grade: consuming
    direction: read
    input: message
    takes: item
    gives: slot
  - role: operation
    names: [experimental::basic_channel::async_send,
            experimental::basic_concurrent_channel::async_send]
    grade: consuming
    direction: write
    takes: slot
    gives: item
  - role: operation
    names: [experimental::basic_channel::try_receive,
            experimental::basic_concurrent_channel::try_receive]
    synchronous: true
    direction: read
    takes: item
    gives: slot
  - role: operation
    names: [experimental::basic_channel::try_send,
            experimental::basic_channel::try_send_via_dispatch,
            experimental::basic_concurrent_channel::try_send,
            experimental::basic_concurrent_channel::try_send_via_dispatch]
    synchronous: true
    direction: write
    takes: slot
    gives: item

  # Composed operations.
  - {role: operation, name: async_read, grade: partial, direction: read, input: message, buffer: 1}
  - {role: operation, name: async_read_at, grade: partial, direction: read, input: message, buffer: 2,
     lane: none}
  - {role: operation, name: async_write, grade: partial, direction: write}
  - {role: operation, name: async_write_at, grade: partial, direction: write, lane: none}
  - role: operation
    name: async_read_until
    grade: buffered
    family: socket
    direction: read
    input: message
    buffer: 1
  # Into a dynamic buffer, what a cancelled read has fetched stays there.
  - {role: operation, name: async_read, with: dynamic_string_buffer, grade: buffered,
     family: socket, direction: read, input: message, buffer: 1}
  - {role: operation, name: async_read, with: dynamic_vector_buffer, grade: buffered,
     family: socket, direction: read, input: message, buffer: 1}
  - {role: operation, name: async_read, with: basic_streambuf, grade: buffered,
     family: socket, direction: read, input: message, buffer: 1}
  # With 'transfer_exactly' a retry counts from zero.
  - {role: operation, name: async_read, with: dynamic_string_buffer,
     and-with: detail::transfer_exactly_t, grade: buffered, resumable: false,
     family: socket, direction: read, input: message, buffer: 1}
  - {role: operation, name: async_read, with: dynamic_vector_buffer,
     and-with: detail::transfer_exactly_t, grade: buffered, resumable: false,
     family: socket, direction: read, input: message, buffer: 1}
  - {role: operation, name: async_read, with: basic_streambuf,
     and-with: detail::transfer_exactly_t, grade: buffered, resumable: false,
     family: socket, direction: read, input: message, buffer: 1}
  # Each attempt closes the socket first, so trying again loses nothing.
  - {role: close, name: async_connect, fails: true}

  # TLS. A cancelled read leaves an unfinished record in the engine. A cancelled
  # write drops the rest of a record that is already encrypted, so no count is a
  # place to carry on from.
  - {role: operation, name: ssl::stream::async_read_some, grade: consuming,
     direction: read, input: message, buffer: 0}
  - {role: operation, name: ssl::stream::async_write_some, grade: poisoning, direction: write}
  - {role: operation, name: async_write, with: ssl::stream, grade: poisoning, direction: write}
  - {role: operation, name: ssl::stream::async_handshake, grade: partial, resumable: false}

  # Blocking I/O.
  - {role: operation, names: [read, read_until], synchronous: true, blocks: true,
     direction: read, input: message, buffer: 1}
  - {role: operation, name: read_at, synchronous: true, blocks: true, direction: read,
     input: message, buffer: 2}
  - role: operation
    names: [basic_stream_socket::read_some, basic_stream_socket::receive,
            basic_datagram_socket::receive, basic_datagram_socket::receive_from,
            basic_raw_socket::receive, basic_raw_socket::receive_from,
            basic_seq_packet_socket::receive, basic_readable_pipe::read_some,
            basic_serial_port::read_some,
            posix::basic_stream_descriptor::read_some, ssl::stream::read_some]
    synchronous: true
    blocks: true
    direction: read
    input: message
    buffer: 0
  # A datagram is queued or dropped, and a descriptor is often the console or an
  # eventfd, so their writes have no entry.
  - role: operation
    names: [write, write_at, basic_stream_socket::write_some, basic_stream_socket::send,
            basic_writable_pipe::write_some, basic_serial_port::write_some,
            ssl::stream::write_some]
    synchronous: true
    blocks: true
    direction: write
  - {role: operation, name: basic_socket_acceptor::accept, synchronous: true, blocks: true,
     direction: read, input: connection}
  - role: operation
    names: [basic_waitable_timer::wait, basic_deadline_timer::wait]
    synchronous: true
    blocks: true
    sleeps: true
  - {role: blocks, name: ip::basic_resolver::resolve, host: 0}
  - role: blocks
    names: [basic_socket::connect, basic_socket::wait,
            basic_socket_acceptor::wait, posix::basic_descriptor::wait,
            ssl::stream::handshake]
  # With no connection to make, it only records the peer's address.
  - {role: operation, names: [basic_datagram_socket::connect, basic_raw_socket::connect],
     synchronous: true}
  - {role: close, name: connect, blocks: true, fails: true}
  - {role: close, name: ssl::stream::shutdown, blocks: true}
  # Returns when all the spawned work has ended.
  - role: join
    names: [io_context::run, io_context::run_for, io_context::run_until,
            io_context::run_one, io_context::run_one_for, io_context::run_one_until]
    blocks: true
  - {role: join, names: [thread_pool::join, thread_pool::wait], blocks: true, joins: true}
  - {role: join, names: [io_context::poll, io_context::poll_one]}

  - role: close
    names: [basic_socket::close, basic_socket::shutdown, basic_socket::release,
            basic_socket_acceptor::close, posix::basic_descriptor::close,
            basic_readable_pipe::close, basic_writable_pipe::close,
            basic_serial_port::close, ssl::stream::async_shutdown,
            experimental::basic_channel::close, experimental::basic_channel::reset,
            experimental::basic_concurrent_channel::close,
            experimental::basic_concurrent_channel::reset]

  # Each ends the pending operations, and leaves the object open.
  - role: abort
    names: [basic_socket::cancel, basic_socket_acceptor::cancel,
            posix::basic_descriptor::cancel, basic_readable_pipe::cancel,
            basic_writable_pipe::cancel, basic_serial_port::cancel]

  # Each ends the waits that are pending on the timer.
  - role: close
    names: [basic_waitable_timer::cancel, basic_deadline_timer::cancel]
  - role: close
    names: [basic_waitable_timer::expires_after, basic_waitable_timer::expires_at,
            basic_deadline_timer::expires_from_now, basic_deadline_timer::expires_at]
    arity: 1

  # Values. The layers of a stream count as one object.
  - role: same
    names: [basic_socket::lowest_layer, ssl::stream::lowest_layer, ssl::stream::next_layer]
  - role: truth
    names: [basic_socket::is_open, basic_socket_acceptor::is_open,
            posix::basic_descriptor::is_open, basic_readable_pipe::is_open,
            basic_writable_pipe::is_open, basic_serial_port::is_open,
            experimental::basic_channel::is_open,
            experimental::basic_concurrent_channel::is_open]
  - {role: address, names: [buffer, dynamic_buffer]}
  - {role: value, name: operator+}
  - {role: remove, name: basic_streambuf::consume}
  - {role: status-sink, name: redirect_error, object: last}
  - role: value
    names: [bind_executor, bind_cancellation_slot, bind_allocator,
            bind_immediate_executor, cancel_after, cancel_at]
    object: last
  - role: value
    names: [error::make_error_code, ::boost::system::system_error::code,
            ::boost::system::errc::make_error_code]

fixes:
  - kind: twin
    of: [read, read_until, read_at, write, write_at, connect,
         basic_stream_socket::read_some, basic_stream_socket::receive,
         basic_stream_socket::write_some, basic_stream_socket::send,
         basic_datagram_socket::receive, basic_datagram_socket::receive_from,
         basic_socket::connect, basic_socket::wait, basic_socket_acceptor::accept,
         basic_serial_port::read_some, basic_serial_port::write_some,
         posix::basic_stream_descriptor::read_some, basic_waitable_timer::wait,
         ip::basic_resolver::resolve, ssl::stream::read_some, ssl::stream::write_some,
         ssl::stream::handshake, ssl::stream::shutdown]
    in: [awaitable]
    write: co_await {scope}async_{callee}({args}, {@use_awaitable})
    with-status: co_await {scope}async_{callee}({front}, {@redirect_error}({@use_awaitable}, {last}))
  - kind: twin
    of: [::std::this_thread::sleep_for]
    in: [awaitable]
    write: co_await {@steady_timer}(co_await {@this_coro::executor}, {args}).async_wait({@use_awaitable})
  - {kind: hop, of: [post, defer, dispatch], arity: 2,
     write: "{scope}{callee}({@bind_executor}({args}))"}
  - {kind: closure, of: [co_spawn], arity: 0, write: "{lambda}"}
---
version: 1
namespaces: [asio]
types:
  - role: deadline-token
    names: [cancel_after_t, cancel_after_timer, partial_cancel_after,
            partial_cancel_after_timer, cancel_at_t, cancel_at_timer,
            partial_cancel_at, partial_cancel_at_timer]
    code: error::operation_aborted
    throws: ::std::system_error
    advice:
      - for: consuming
        text: pass 'as_tuple', and use the result whenever it reports no error
      - resumes: true
        text: >-
          pass 'as_tuple' and carry on from the count that it returns, or close
          the stream on expiry
---
version: 1
namespaces: [boost::asio]
types:
  - role: deadline-token
    names: [cancel_after_t, cancel_after_timer, partial_cancel_after,
            partial_cancel_after_timer, cancel_at_t, cancel_at_timer,
            partial_cancel_at, partial_cancel_at_timer]
    code: error::operation_aborted
    throws: ::boost::system::system_error
    advice:
      - for: consuming
        text: pass 'as_tuple', and use the result whenever it reports no error
      - resumes: true
        text: >-
          pass 'as_tuple' and carry on from the count that it returns, or close
          the stream on expiry
