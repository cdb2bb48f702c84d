# KJ, the toolkit of Cap'n Proto. Destroying a promise cancels its work at once.
version: 1
namespaces: [kj]
needs: _::PromiseBase
opaque: [kj]

types:
  - {role: task, name: Promise, start: eager, drop: cancels, sharded: true}
  - {role: task, name: ForkedPromise, start: eager, drop: cancels, await: shared}
  - {role: group, name: TaskSet}
  - {role: guard, name: Locked}

  # Moving one of these, as into 'attach', leaves what it owns in place.
  - {role: unique-pointer, names: [Own, Array, String]}
  - {role: view, names: [ArrayPtr, StringPtr]}
  - {role: container, keeps: nothing, name: Vector}
  - {role: container, name: ArrayBuilder}
  - {role: callable, name: Function}
  - {role: scope-guard, name: _::Deferred}

functions:
  - role: spawn
    name: TaskSet::add
    work: 0
    advice:
      - text: count the tasks in flight, and wait or shed work at a limit
  - role: spawn
    name: Promise::detach
    work: this
    consumes: true
    advice:
      - text: count the tasks in flight, and wait or shed work at a limit
  - {role: reap, names: [TaskSet::onEmpty, TaskSet::clear]}
  - {role: is-empty, name: TaskSet::isEmpty}

  # Each of these consumes its promise, even an lvalue.
  - role: adapter
    names: [Promise::attach, Promise::eagerlyEvaluate, Promise::ignoreResult]
    work: this
    consumes: true
  - {role: adapter, name: Promise::wait, work: this, consumes: true, synchronous: true,
     blocks: true, advice: [{text: await the promise instead}]}
  - {role: no-effect, names: [Promise::poll, Promise::trace]}
  - {role: adapter, name: Canceler::wrap, work: 0}

  # A continuation is destroyed as soon as it has returned a promise.
  - {role: chain, name: Promise::then, after: this, work: 0, keeps: false}
  - {role: chain, name: Promise::catch_, after: this, work: 0, on-failure: true,
     keeps: false}
  - {role: chain, names: [evalLater, evalLast], work: 0, keeps: false}
  - {role: invoke, name: evalNow, work: 0}

  # An operand that finishes runs ahead of other events, so it loses only to one
  # that was ready from the start.
  - role: race
    names: [Promise::exclusiveJoin, raceSuccessful]
    consumes: true
    losers: destroyed
    results: atomic
    pairs:
      - {operand: input, rival: input, loses: always}
    advice:
      - text: >-
          'fork' the promise once and race a branch of it, or close the stream
          when it loses
  - role: timeout
    names: [Timer::timeoutAfter, Timer::timeoutAt]
    work: 1
    losers: destroyed
    results: atomic
    outcome: throws
    throws: Exception
    advice:
      - text: >-
          'fork' the promise once and give a branch of it to each timeout, or
          close the stream on expiry
  - {role: join, name: joinPromises}
  - role: join
    name: joinPromisesFailFast
    fail-fast: true
    losers: destroyed
    advice:
      - text: use 'joinPromises', in which a failure cancels nothing

  - {role: blocks, name: Executor::executeSync, advice: [{text: await 'executeAsync'}]}
  - {role: blocks, names: [MutexGuarded::when, Locked::wait]}
  - {role: unlock, name: Locked::release}

  - {role: operation, names: [Timer::afterDelay, Timer::atTime], family: timer, sleeps: true}
  - {role: operation, name: ProducerConsumerQueue::pop, grade: consuming, family: input,
     direction: read, input: message}
  - role: operation
    names: [ConnectionReceiver::accept, ConnectionReceiver::acceptAuthenticated]
    grade: consuming
    family: input
    direction: read
    input: connection
  # A read with a minimum usually asks for one byte, which takes one step.
  - role: operation
    names: [AsyncInputStream::read, AsyncInputStream::tryRead]
    grade: consuming
    family: input
    direction: read
    input: message
    buffer: 0
  - {role: operation, name: AsyncInputStream::read, arity: 1, grade: partial,
     direction: read, input: message, buffer: 0}
  # In version 1, the full read takes a pointer and a size.
  - {role: operation, name: AsyncInputStream::read, arity: 2, grade: partial,
     direction: read, input: message, buffer: 0}
  - {role: operation, name: AsyncInputStream::read, arity: 2, with: ArrayPtr,
     grade: consuming, family: input, direction: read, input: message, buffer: 0}
  - role: operation
    names: [AsyncInputStream::readAllBytes, AsyncInputStream::readAllText,
            AsyncInputStream::pumpTo]
    grade: partial
    direction: read
  - {role: operation, name: WebSocket::receive, grade: partial, direction: read,
     input: message}
  - {role: operation, name: DatagramReceiver::receive, direction: read, input: message}
  - {role: operation, names: [AsyncOutputStream::write, WebSocket::send], grade: partial,
     direction: write, borrows: 0}

  # Values.
  - {role: same, names: [mv, fwd]}
  - {role: store, names: [Vector::add, ArrayBuilder::add]}
  - {role: remove, names: [Vector::removeLast, ArrayBuilder::removeLast]}
  - {role: exchange, names: [Vector::releaseAsArray, ArrayBuilder::finish]}
  - {role: make, names: [heap, refcounted, atomicRefcounted, defer]}
  - role: content-address
    names: [Array::operator, Array::asPtr, Array::asBytes, Array::begin, String::operator,
            String::asBytes, String::begin, String::cStr]
