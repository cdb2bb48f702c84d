# folly::coro, and what it uses of folly's futures, fibers and locks.
version: 1
namespaces: [folly]
opaque: [folly]

types:
  - role: task
    names: [coro::Task, coro::TaskWithExecutor, coro::now_task,
            coro::now_task_with_executor, coro::safe_task,
            coro::safe_task_with_executor]
    unlisted: work
  - role: task
    names: [coro::Mutex::LockOperation, coro::SharedMutexFair::LockOperation]
  - {role: task, names: [SemiFuture, Future], start: eager, drop: detaches, swallows: true}
  - {role: group, names: [coro::AsyncScope, coro::CancellableAsyncScope], closed-by: joinAsync}
  - role: immediate
    names: [coro::detail::co_current_executor_,
            coro::detail::co_current_cancellation_token_, coro::co_safe_point_t]
  - {role: failure, names: [coro::co_error, coro::co_cancelled_t]}
  - {role: result, name: coro::co_result}
  - {role: stop-token, name: CancellationToken}
  - {role: event-loop, names: [EventBase, ManualExecutor]}
  # The threads of an IOThreadPoolExecutor are event loops, which must not block.
  - {role: pool, names: [CPUThreadPoolExecutor, EDFThreadPoolExecutor, ThreadedExecutor]}
  - {role: any-executor, names: [Executor, ExecutorKeepAlive]}

  # Outside a fiber, the locks of fibers block the thread.
  - role: mutex
    names: [SharedMutexImpl, SpinLock, MicroSpinLock, RWSpinLock, MicroLockBase,
            PicoSpinLock, detail::distributed_mutex::DistributedMutex,
            fibers::TimedMutex, fibers::TimedRWMutexImpl]
  - {role: guard, names: [LockedPtr, upgrade_lock]}

  - {role: optional, names: [Try, Optional, Expected]}
  - {role: empty-tag, name: None}
  - {role: callable, name: Function}
  - {role: scope-guard, name: detail::ScopeGuardImpl}
  - {role: view, name: Range}
  - {role: container, name: IOBufQueue}
  - role: container
    keeps: nothing
    names: [fbvector, small_vector, F14ValueSet, F14VectorSet, F14FastSet, sorted_vector_set]
  - role: container
    keeps: nothing
    keyed: true
    names: [F14ValueMap, F14VectorMap, F14FastMap, sorted_vector_map]
  - {role: container, keeps: references, name: F14NodeSet}
  - {role: container, keeps: references, keyed: true, name: F14NodeMap}

functions:
  # Starting work.
  - {role: pool, name: getGlobalCPUExecutor}
  - role: spawn
    names: [coro::TaskWithExecutor::start, coro::TaskWithExecutor::startInlineUnsafe]
    work: this
    handler: 0
    advice:
      - text: >-
          await 'co_wait' on a fibers::Semaphore before each start, and signal
          it from a scope guard in the task
  - role: spawn
    names: [coro::AsyncScope::add, coro::AsyncScope::addWithSourceLoc,
            coro::CancellableAsyncScope::add,
            coro::CancellableAsyncScope::addWithSourceLoc,
            coro::CancellableAsyncScope::co_schedule]
    work: 0
    advice:
      - text: >-
          use 'collectAllWindowed', or await 'co_wait' on a fibers::Semaphore
          before each spawn and signal it from a scope guard in the task
  - role: reap
    names: [coro::AsyncScope::joinAsync, coro::AsyncScope::cleanup,
            coro::CancellableAsyncScope::joinAsync,
            coro::CancellableAsyncScope::cancelAndJoinAsync]
  - {role: size, names: [coro::AsyncScope::remaining, coro::CancellableAsyncScope::remaining]}
  - {role: spawn, name: futures::detachOn, work: 1}
  - {role: spawn, names: [coro::toFuture, futures::detachOnGlobalCPUExecutor], work: 0}
  # The future of a task has no interrupt handler.
  - {role: no-effect, names: [SemiFuture::cancel, Future::cancel]}
  - {role: token, name: CancellationSource::getToken}
  - role: abort
    names: [CancellationSource::requestCancellation,
            coro::CancellableAsyncScope::requestCancellation]

  # Adapters. An unqualified call may find a friend instead of the function object.
  - role: adapter
    names: [coro::folly_cpo__::co_withExecutor, coro::co_withExecutor,
            coro::folly_cpo__::co_withCancellation, coro::co_withCancellation,
            coro::folly_cpo__::co_viaIfAsync, coro::co_viaIfAsync,
            coro::co_nothrow, coro::toTask, coro::toSemiFuture,
            coro::toTaskInterruptOnCancel]
  - role: adapter
    names: [coro::Task::scheduleOn, Future::via, Future::semi, Future::delayed]
    work: this
  # A task that is turned into a future starts only when that gets an executor.
  - {role: adapter, name: coro::Task::semi, work: this, inert: true}
  - {role: adapter, names: [SemiFuture::via, SemiFuture::toUnsafeFuture], work: this,
     start: eager}
  - {role: adapter, name: coro::co_awaitTry, wraps: optional}
  - {role: adapter, name: coro::detachOnCancel, losers: detached}
  - {role: adapter, names: [coro::blocking_wait, coro::blockingWait], synchronous: true,
     blocks: true, advice: [{text: await the work instead}]}
  - {role: adapter, names: [SemiFuture::get, Future::get], work: this, synchronous: true,
     blocks: true, advice: [{text: await the future instead}]}
  - {role: adapter, name: SemiFuture::getTry, work: this, synchronous: true, wraps: optional,
     blocks: true, advice: [{text: await the future instead}]}
  - {role: adapter, name: Future::getVia, work: this, synchronous: true,
     blocks: true, advice: [{text: await the future instead}]}
  - {role: blocks, names: [SemiFuture::wait, Future::wait, Future::waitVia, Future::getTryVia],
     advice: [{text: await the future instead}]}
  - role: blocks
    names: [SemiFuture::wait, Future::wait, SemiFuture::get, Future::get,
            SemiFuture::getTry, Future::getVia, Future::getTryVia, Future::waitVia]
    with: ::std::chrono::duration
    expires: true
    advice: [{text: await the future instead}]
  # A task goes back to its own executor after each await.
  - {role: operation, name: via, arity: 1, executor: 1, bypasses: 0,
     advice: [{text: "await the work with 'co_withExecutor' on that executor"}]}
  - {role: operation, names: [makeFuture, makeSemiFuture], ready: true}

  # Other calls that make a thread wait.
  - {role: blocks, name: Baton::wait, advice: [{text: "await a 'coro::Baton' instead"}]}
  - role: blocks
    names: [Baton::try_wait_for, Baton::try_wait_until]
    expires: true
    advice: [{text: "await a 'coro::Baton' instead"}]
  - {role: blocks, name: fibers::Baton::wait, advice: [{text: await the baton instead}]}
  - role: blocks
    names: [fibers::Baton::try_wait_for, fibers::Baton::try_wait_until, Latch::try_wait_for,
            Latch::try_wait_until, SaturatingSemaphore::try_wait_for,
            SaturatingSemaphore::try_wait_until]
    expires: true
  - role: blocks
    names: [Latch::wait, Latch::arrive_and_wait, SaturatingSemaphore::wait,
            detail::LifoSemBase::wait, NativeSemaphore::wait, EventBase::waitUntilRunning,
            Subprocess::wait, Subprocess::waitChecked, Subprocess::communicate]
  - role: blocks
    names: [MPMCQueue::blockingRead, UnboundedQueue::dequeue, DynamicBoundedQueue::dequeue]
    advice: [{text: "await 'dequeue' on a queue of folly::coro instead"}]
  # The form that starts with 'runImmediately' doesn't wait on the loop's own thread.
  - role: blocks
    name: EventBase::runInEventBaseThreadAndWait
    advice: [{text: "await the work with 'co_withExecutor' on that EventBase"}]
  # These run the work that was started, or wait for its end.
  - {role: join, names: [EventBase::loop, EventBase::loopForever], blocks: true}
  - role: join
    names: [EventBase::loopOnce, EventBase::loopIgnoreKeepAlive, EventBase::drive,
            ManualExecutor::run, ManualExecutor::drain, ManualExecutor::drive]
  - {role: join, names: [ThreadPoolExecutor::join, ThreadPoolExecutor::stop], blocks: true,
     joins: true}

  # Callables. A future's continuations, 'Executor::add' and the tasks of fibers
  # have no entry: they are plain callbacks, on an executor that is out of sight.
  - {role: invoke, name: coro::folly_cpo__::co_invoke, work: 0, keeps: true}
  # One attempt stands for all.
  - {role: chain, name: coro::retryWhen, work: 0}
  - {role: chain, name: coro::retryN, work: 1}
  - {role: chain, name: coro::retryWithExponentialBackoff, arity: 5, work: 4}
  - {role: chain, name: coro::retryWithExponentialBackoff, arity: 7, work: 6}
  - {role: chain, name: coro::retryWithExponentialBackoff, arity: 8, work: 6}
  - role: invoke
    names: [SynchronizedBase::withLock, SynchronizedBase::withLockPtr,
            SynchronizedBase::withWLock, SynchronizedBase::withWLockPtr,
            SynchronizedBase::withRLock, SynchronizedBase::withRLockPtr,
            SynchronizedBase::withULock, SynchronizedBase::withULockPtr]
    lends: true
    work: 0

  # Races and timeouts that cancel their losers and wait for them.
  - role: race
    names: [coro::collectAny, coro::collectAnyWithoutException, coro::collectAnyRange,
            coro::collectAnyWithoutExceptionRange]
    outcome: pair
    advice:
      - for: consuming
        text: use 'collectAnyNoDiscard', and read every result
  - role: race
    names: [coro::collectAnyNoDiscard, coro::collectAnyNoDiscardRange]
    outcome: each
    results: returned
    advice:
      - for: consuming
        text: read the result of every operand, since several can finish
  - role: timeout
    name: coro::timeout
    work: 0
    outcome: throws
    throws: FutureTimeout
    advice:
      - for: consuming
        text: >-
          use 'timeoutNoDiscard', which keeps a late result, and catch
          'OperationCancelled' in place of 'FutureTimeout'
  - role: timeout
    name: coro::timeoutNoDiscard
    work: 0
    results: returned
    outcome: throws
    throws: OperationCancelled
  - role: join
    names: [coro::collectAll, coro::collectAllRange, coro::collectAllWindowed]
    fail-fast: true
    advice:
      - text: use the 'Try' form of this call, in which a failure cancels nothing
  - role: join
    names: [coro::collectAllTry, coro::collectAllTryRange, coro::collectAllTryWindowed,
            collectAll, collect, collectAllUnsafe, collectUnsafe]

  # Those that leave their losers running.
  - role: timeout
    name: coro::timed_wait
    work: 0
    losers: detached
    outcome: optional
    advice:
      - text: >-
          if the work heeds cancellation, give it unstarted to
          'coro::timeoutNoDiscard', which throws 'OperationCancelled'; otherwise
          keep its future and await it later
  - role: timeout
    names: [SemiFuture::within, Future::within]
    work: this
    losers: detached
    outcome: throws
    throws: FutureTimeout
    advice:
      - text: >-
          if the work heeds cancellation, give it unstarted to
          'coro::timeoutNoDiscard', which throws 'OperationCancelled'; otherwise
          keep its future and await it later
  - role: race
    names: [collectAny, collectAnyWithoutException]
    losers: detached
    advice:
      - text: >-
          if the tasks heed cancellation, give them unstarted to
          'coro::collectAnyNoDiscard'; otherwise keep their futures and await
          them later

  # Operations.
  - role: operation
    names: [coro::sleep, coro::sleepReturnEarlyOnCancel, futures::sleep,
            futures::sleepUnsafe]
    family: timer
    sleeps: true
  - role: operation
    names: [coro::UnboundedQueue::dequeue, coro::SmallUnboundedQueue::dequeue,
            coro::UnboundedQueue::co_try_dequeue_for]
    grade: consuming
    direction: read
    input: message
  - role: operation
    names: [coro::BoundedQueue::dequeue, coro::BoundedQueue::co_try_dequeue_for]
    grade: consuming
    direction: read
    input: message
    takes: item
    gives: slot
  - {role: operation, name: coro::UnboundedQueue::try_dequeue, synchronous: true,
     direction: read, takes: item}
  - {role: operation, name: coro::BoundedQueue::try_dequeue, synchronous: true,
     direction: read, takes: item, gives: slot}
  - {role: operation, name: coro::BoundedQueue::enqueue, grade: consuming,
     direction: write, takes: slot, gives: item}
  - {role: operation, name: coro::BoundedQueue::try_enqueue, synchronous: true,
     direction: write, takes: slot, gives: item}
  - role: operation
    name: coro::AsyncGenerator::next
    grade: poisoning
    input: message
    advice:
      - text: >-
          read the generator in a task of its own that feeds a queue, and wait on
          the queue with 'co_try_dequeue_for'
  - role: operation
    names: [fibers::Semaphore::co_wait, fibers::Semaphore::co_try_wait_for,
            fibers::BatchSemaphore::co_wait]
    grade: consuming
    takes: permit
  - role: operation
    names: [fibers::Semaphore::wait, fibers::BatchSemaphore::wait]
    synchronous: true
    blocks: true
    takes: permit
  - role: operation
    names: [fibers::Semaphore::try_wait, fibers::BatchSemaphore::try_wait]
    synchronous: true
    takes: permit
  - role: operation
    names: [coro::Mutex::co_scoped_lock, coro::SharedMutexFair::co_scoped_lock,
            coro::Synchronized::wLock]
    locks: true
  - role: operation
    names: [coro::SharedMutexFair::co_scoped_lock_shared,
            coro::SharedMutexFair::co_scoped_lock_upgrade, coro::Synchronized::rLock]
    locks: true
    shared: true
  - role: operation
    names: [fibers::Semaphore::signal, fibers::BatchSemaphore::signal,
            coro::Mutex::unlock, coro::SharedMutexFair::unlock,
            coro::SharedMutexFair::unlock_shared, coro::SharedMutexFair::unlock_upgrade]
    synchronous: true
    gives: permit
  # These ignore cancellation, so a late one leaves the mutex locked.
  - role: operation
    names: [coro::Mutex::co_lock, coro::SharedMutexFair::co_lock]
    grade: consuming
    takes: permit
    locks: true
    advice:
      - text: >-
          take the lock with its 'co_scoped_' form, whose guard unlocks when it
          is dropped; the wait itself can't be cancelled
  - role: operation
    names: [coro::SharedMutexFair::co_lock_shared, coro::SharedMutexFair::co_lock_upgrade]
    grade: consuming
    takes: permit
    locks: true
    shared: true
    advice:
      - text: >-
          take the lock with its 'co_scoped_' form, whose guard unlocks when it
          is dropped; the wait itself can't be cancelled
  - {role: operation, name: coro::ServerSocket::accept, grade: consuming,
     direction: read, input: connection}
  - {role: operation, name: coro::TransportIf::read, grade: consuming, direction: read,
     input: message, buffer: 0}
  - {role: operation, name: coro::TransportIf::read, with: IOBufQueue, grade: buffered,
     direction: read, input: message, buffer: 0}
  - {role: operation, name: coro::TransportIf::write, grade: partial, resumable: false,
     direction: write}
  - {role: close, names: [coro::TransportIf::close, coro::TransportIf::closeWithReset]}

  - role: per-thread
    names: [ThreadLocal::get, ThreadLocal::get_existing, ThreadLocal::operator->,
            ThreadLocal::operator*, ThreadLocalPtr::get, ThreadLocalPtr::operator->,
            ThreadLocalPtr::operator*, SingletonThreadLocal::get,
            SingletonThreadLocal::try_get]

  # Values.
  - {role: lock, name: SharedMutexImpl::lock_upgrade}
  - {role: unlock, name: SharedMutexImpl::unlock_upgrade}
  - {role: unlock, name: LockedPtr::scopedUnlock, restores: true}
  - role: unlock
    names: [LockedPtr::moveFromUpgradeToWrite, LockedPtr::moveFromUpgradeToRead,
            LockedPtr::moveFromWriteToUpgrade, LockedPtr::moveFromWriteToRead]
  - {role: truth, names: [Try::hasValue, Optional::hasValue, Expected::hasValue]}
  - {role: lacks, names: [Try::hasException, Expected::hasError, LockedPtr::isNull]}
  - {role: content, name: Try::operator*, checked: true}

fixes:
  - {kind: twin, of: [coro::blocking_wait, coro::blockingWait], in: [coro::Task], arity: 1,
     write: "co_await {work}"}
  - {kind: twin, of: [SemiFuture::get, Future::get], in: [coro::Task], arity: 0,
     write: "co_await {work}"}
  - {kind: twin, of: [::std::this_thread::sleep_for], in: [coro::Task],
     write: "co_await {@coro::sleep}({args})"}
  - {kind: closure, in: [coro::Task], write: "{@coro::co_invoke}({lambda}, {args})"}
