# Boost.Cobalt. Asio's operations keep their entries under the token use_op.
version: 1
namespaces: [boost::cobalt]
opaque: [boost::cobalt]

types:
  - role: task
    name: promise
    start: eager
    await: value-once
    drop: cancels
    advice:
      - text: >-
          keep the promises in a wait_group, and await 'wait_one' at a limit;
          let no exception leave a promise
  - {role: task, name: task, await: value-once}
  - {role: task, name: generator, start: eager, await: repeatable, drop: cancels}
  - role: task
    name: detached
    start: eager
    await: repeatable
    drop: detaches
    advice:
      - text: >-
          return a promise, keep it in a wait_group, and await 'wait_one' at a
          limit; let no exception leave a promise
  - {role: group, name: wait_group, retains: true}
  - role: immediate
    names: [this_coro::allocator_t, this_coro::cancelled_t,
            this_coro::reset_cancellation_source_t]
  - {role: view, names: [io::mutable_buffer_sequence, io::const_buffer_sequence]}

functions:
  # Work.
  - role: spawn
    name: spawn
    work: 1
    handler: 2
    advice:
      - text: >-
          write to a bounded channel before each spawn, and read from it on the
          same thread however the task ends
  - role: spawn
    name: wait_group::push_back
    work: 0
    advice:
      - text: >-
          await 'wait_one' while the group's size is at a limit; let no
          exception leave a promise
  - {role: reap, names: [wait_group::reap, wait_group::wait]}
  - {role: reap, name: wait_group::wait_one, takes: item}
  - {role: detach, names: [promise::detach, promise::operator+]}
  - {role: abort, names: [promise::cancel, generator::cancel]}
  - {role: adapter, name: promise::get, synchronous: true}
  - {role: adapter, name: run, synchronous: true, blocks: true,
     advice: [{text: await the work instead}]}
  - {role: blocks, name: thread::join, advice: [{text: await the thread instead}]}
  - {role: adapter, name: as_result, wraps: optional}
  - {role: adapter, name: as_tuple, wraps: tuple}

  # A named promise or generator outlives a lost race. A named task doesn't: it
  # is left suspended, and a second await resumes it out of turn.
  - role: race
    names: [race, left_race]
    outcome: index
    lent: kept
    lent-lazy: cancelled
    pairs:
      - {operand: socket, rival: socket, loses: never}
      - {operand: socket, rival: timer, loses: never}
      - {operand: channel, rival: timer, loses: never}
      - {operand: channel, rival: channel, loses: if-shared}
    advice:
      - text: >-
          race a named promise, and replace it only when it wins; before
          leaving, 'cancel' it and await it with 'as_result'
  - role: join
    name: join
    fail-fast: true
    lent: kept
    lent-lazy: cancelled
    advice:
      - text: use 'gather', which cancels nothing, or close the stream after a failure
  - {role: join, name: gather}

  # Channels.
  - {role: operation, name: channel::read, grade: consuming, family: channel,
     direction: read, input: message, takes: item, gives: slot}
  - {role: operation, name: channel::write, grade: consuming, family: channel,
     direction: write, takes: slot, gives: item}
  - {role: close, name: channel::close}

  # I/O.
  - role: operation
    names: [io::sleep, io::steady_timer::wait, io::system_timer::wait]
    family: timer
    sleeps: true
  - {role: operation, names: [io::socket::wait, io::acceptor::wait], direction: read}
  - {role: operation, name: io::resolver::resolve}
  - {role: operation, name: ::boost::asio::ip::basic_resolver::async_resolve, with: use_op_t}
  - {role: operation, name: io::signal_set::wait, grade: consuming, direction: read,
     input: message}
  - {role: operation, name: io::acceptor::accept, grade: consuming, family: socket,
     direction: read, input: connection}
  - role: operation
    names: [io::read_stream::read_some, io::stream_socket::read_some,
            io::readable_pipe::read_some]
    grade: consuming
    family: socket
    direction: read
    input: message
    buffer: 0
  - {role: operation, name: io::datagram_socket::receive, grade: consuming, family: socket,
     direction: read, input: message, buffer: 0, lane: none}
  - {role: operation, name: io::seq_packet_socket::receive, grade: consuming, family: socket,
     direction: read, input: message, buffer: last, lane: none}
  - role: operation
    names: [io::write_stream::write_some, io::stream_socket::write_some,
            io::writable_pipe::write_some, io::datagram_socket::send,
            io::seq_packet_socket::send]
    grade: consuming
    family: socket
    direction: write
  - {role: operation, name: io::read, grade: partial, direction: read, input: message,
     buffer: 1}
  - {role: operation, name: io::write, grade: partial, direction: write}
  # TLS is Asio's, and so is what a cancellation costs.
  - {role: operation, name: io::ssl::stream::write_some, grade: poisoning, direction: write}
  - {role: operation, name: io::write, with: io::ssl::stream, grade: poisoning, direction: write}
  - {role: operation, name: io::ssl::stream::handshake, grade: partial, resumable: false}
  - role: close
    names: [io::socket::close, io::socket::shutdown, io::socket::connect,
            io::ssl::stream::shutdown, io::readable_pipe::close,
            io::writable_pipe::close, io::serial_port::close]
  # Each ends the waits that are pending on the timer.
  - role: close
    names: [io::steady_timer::cancel, io::steady_timer::reset,
            io::system_timer::cancel, io::system_timer::reset]

fixes:
  - {kind: twin, of: [run], in: [task, promise], arity: 1, write: "co_await {work}"}
