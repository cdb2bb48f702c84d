# corral. Its I/O is Asio's, with a token of its own.
version: 1
namespaces: [corral]
opaque: [corral]

types:
  - {role: task, name: Task}
  - {role: task, name: Shared, await: shared}
  - {role: group, names: [BasicNursery, BasicUnsafeNursery]}
  - {role: permit, name: Semaphore::Lock}
  - {role: optional, names: [detail::OptionalRef, detail::OptionalVoid]}

functions:
  - role: spawn
    name: BasicNursery::start
    work: 0
    start: eager
    lends: true
    advice:
      - text: >-
          await 'lock' on a 'corral::Semaphore' from outside the nursery before
          each 'start', and pass the lock to the task
  - {role: size, name: BasicNursery::taskCount}

  - role: race
    name: anyOf
    results: returned
    outcome: each
    advice:
      - for: consuming
        text: test each member of the result on its own, since several can be set
      - text: >-
          let it finish in a task of its own, or close the stream when it loses
  - role: join
    name: allOf
    fail-fast: true
    advice:
      - text: >-
          catch the failure inside each operand, or stop using the object after
          a failure
  # When it is cancelled, it hands back the results that it has.
  - {role: join, name: mostOf, fail-fast: true, results: returned}
  - {role: adapter, name: disposable}
  - {role: adapter, name: run, work: 1, synchronous: true, blocks: true,
     advice: [{text: await the work instead}]}

  - {role: operation, name: sleepFor, family: timer, sleeps: true}
  - {role: operation, names: [Semaphore::acquire, Semaphore::lock], grade: consuming,
     takes: permit}
  - {role: operation, name: Semaphore::tryAcquire, takes: permit, synchronous: true}
  - {role: operation, name: Semaphore::release, gives: permit, synchronous: true}

  # A channel is used directly or through one of its halves.
  - role: operation
    names: [Channel::receive, detail::channel::ReadHalf::receive]
    grade: consuming
    direction: read
    input: message
    takes: item
    gives: slot
  # Into a range or through an iterator, what it took stays there.
  - {role: operation, names: [Channel::receive, detail::channel::ReadHalf::receive], arity: 1,
     grade: buffered, buffer: 0, direction: read, input: message, takes: item, gives: slot}
  - {role: operation, names: [Channel::receive, detail::channel::ReadHalf::receive], arity: 2,
     grade: buffered, buffer: 0, direction: read, input: message, takes: item, gives: slot}
  - role: operation
    names: [Channel::tryReceive, detail::channel::ReadHalf::tryReceive]
    synchronous: true
    direction: read
    takes: item
    gives: slot
  - role: operation
    names: [Channel::send, detail::channel::WriteHalf::send]
    grade: consuming
    direction: write
    takes: slot
    gives: item
  - role: operation
    names: [Channel::trySend, detail::channel::WriteHalf::trySend]
    synchronous: true
    direction: write
    takes: slot
    gives: item
  - {role: same, names: [Channel::readHalf, Channel::writeHalf]}
  - {role: close, names: [Channel::close, detail::channel::WriteHalf::close]}
