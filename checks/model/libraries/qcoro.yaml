# QCoro. A call starts a task and dropping the task detaches it, so there is no
# spawn function. It has no race, and its time limits belong to single calls.
version: 1
namespaces: [QCoro]
opaque: [QCoro]

types:
  - role: task
    name: Task
    start: eager
    await: value-once
    drop: detaches
    swallows: true
    advice:
      - text: >-
          count the tasks in flight and shed work at a limit, or await the task
  - {role: task, name: LazyTask, await: value-once}
  # What 'moveToThread' returns. The thread is taken to be a worker.
  - {role: hop, name: ThreadContext}

functions:
  - {role: chain, name: Task::then, after: this, work: 0}
  - {role: spawn, name: connect, work: 0, handler: 2}
  - {role: adapter, name: waitFor, synchronous: true, blocks: true,
     advice: [{text: await the work instead}]}

  - role: operation
    names: [sleepFor, sleepUntil, detail::QCoroTimer::waitForTimeout]
    family: timer
    sleeps: true
  - role: operation
    names: [detail::QCoroTcpServer::waitForNewConnection,
            detail::QCoroWebSocketServer::nextPendingConnection]
    direction: read
    input: connection
  - role: operation
    names: [detail::QCoroIODevice::read, detail::QCoroIODevice::readAll,
            detail::QCoroIODevice::readLine]
    grade: consuming
    direction: read
    input: message

fixes:
  - {kind: twin, of: [waitFor], in: [Task], arity: 1, write: "co_await {work}"}
  - {kind: twin, of: [::std::this_thread::sleep_for], in: [Task],
     write: "co_await {@sleepFor}({args})"}
