# async_simple. Nothing in it stops a task that doesn't heed a signal.
version: 1
namespaces: [async_simple]
opaque: [async_simple]

types:
  - {role: task, names: [coro::Lazy, coro::RescheduleLazy]}
  - {role: task, name: Future, start: eager, drop: detaches}
  - role: immediate
    names: [CurrentExecutor, coro::CurrentSlot, coro::CurrentLazyLocals, coro::ForbidSignal]
  - {role: any-executor, name: Executor}
  - {role: pool, name: executors::SimpleExecutor}
  # A SpinLock is no `mutex`, since the guard of its coScopedLock is meant to be
  # held across an await. This one spins the thread.
  - {role: guard, name: coro::ScopedSpinLock}
  - {role: optional, name: Try}

functions:
  - role: spawn
    names: [coro::Lazy::start, coro::Lazy::directlyStart]
    work: this
    handler: 0
    consumes: true
    inline: true
    advice:
      - text: >-
          await 'acquire' on a 'CountingSemaphore' before each start; in the task,
          catch every exception and then await 'release'
  - role: spawn
    names: [coro::RescheduleLazy::start, coro::RescheduleLazy::detach]
    work: this
    handler: 0
    consumes: true
    advice:
      - text: >-
          await 'acquire' on a 'CountingSemaphore' before each start; in the task,
          catch every exception and then await 'release'
  - role: adapter
    names: [coro::Lazy::via, coro::Lazy::setEx, coro::Lazy::setLazyLocal, Future::via]
    work: this
  - {role: adapter, name: coro::detail::LazyBase::coAwaitTry, work: this, consumes: true,
     wraps: optional}
  - {role: no-effect, names: [coro::detail::LazyBase::getExecutor,
                              coro::detail::LazyBase::isReady]}
  - {role: chain, names: [Future::then, Future::thenValue, Future::thenTry], after: this,
     work: 0, keeps: false}

  # It never waits for the losers.
  - role: race
    name: coro::collectAny
    losers: detached
    outcome: index
    advice:
      - text: >-
          use 'collectAll<SignalType::Terminate>', which signals the others and
          waits for them; the work must heed the signal
  # This one asks them to stop.
  - {role: race, name: coro::collectAny, specialized: SignalType::Terminate, outcome: index}
  - role: join
    names: [coro::collectAll, coro::collectAllPara, coro::collectAllWindowed,
            coro::collectAllWindowedPara]

  - {role: adapter, name: coro::syncAwait, work: 0, consumes: true, synchronous: true,
     blocks: true, advice: [{text: await the work instead}]}
  - {role: adapter, name: Future::get, work: this, synchronous: true, blocks: true,
     advice: [{text: await the future instead}]}
  - {role: join, name: Future::wait, blocks: true, advice: [{text: await the future instead}]}

  - {role: operation, names: [coro::sleep, Executor::after], family: timer, sleeps: true}
  - {role: operation, name: coro::dispatch, hops: true}
  - {role: operation, name: makeReadyFuture, ready: true}
  - {role: operation, name: Promise::getFuture}

  # Locks and permits. A semaphore and a SharedMutex are given back by a task.
  - role: operation
    names: [coro::Mutex::coScopedLock, coro::SpinLock::coScopedLock]
    locks: true
  - role: operation
    names: [coro::Mutex::coLock, coro::SpinLock::coLock, coro::SharedMutexBase::coLock,
            coro::SharedMutexBase::coLockShared, coro::CountingSemaphore::acquire]
    grade: consuming
    takes: permit
  - {role: operation, name: coro::CountingSemaphore::try_acquire, takes: permit}
  - {role: operation, names: [coro::Mutex::unlock, coro::SpinLock::unlock],
     synchronous: true, gives: permit}
  - role: operation
    names: [coro::SharedMutexBase::unlock, coro::SharedMutexBase::unlockShared,
            coro::CountingSemaphore::release]
    gives: permit

  - {role: lacks, name: Try::hasError}

fixes:
  - {kind: twin, of: [coro::syncAwait], in: [coro::Lazy], arity: 1, write: "co_await {work}"}
  - {kind: twin, of: [::std::this_thread::sleep_for], in: [coro::Lazy],
     write: "co_await {@coro::sleep}({args})"}
