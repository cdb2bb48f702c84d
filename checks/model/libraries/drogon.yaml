# Drogon. It has no race, and its time limits belong to single calls.
version: 1
namespaces: [drogon]
opaque: [drogon, trantor]

types:
  - {role: task, name: Task, await: value-once}
  - role: task
    name: AsyncTask
    start: eager
    drop: detaches
    advice:
      - text: >-
          count the tasks in flight and shed work at a limit, or await a batch
          of limited size with 'when_all'
  - {role: pool, name: ::trantor::EventLoopThreadPool}

functions:
  - role: spawn
    names: [async_run, co_future]
    work: 0
    inline: true
    advice:
      - text: >-
          count the tasks in flight and shed work at a limit, or await a batch
          of limited size with 'when_all'
  # Its result goes to a loop's queue, which runs it later.
  - {role: spawn, name: async_func, work: 0}
  - {role: join, name: when_all}
  - {role: adapter, name: sync_wait, synchronous: true, blocks: true,
     advice: [{text: await the work instead}]}

  - role: blocks
    names: [orm::DbClient::execSqlSync, nosql::RedisClient::execCommandSync]
  - {role: blocks, name: HttpClient::sendRequest, arity: 2}
  - {role: operation, names: [Mutex::lock, Mutex::scoped_lock], locks: true}
  - {role: operation, name: switchThreadCoro, hops: true}
  - {role: operation, name: sleepCoro, family: timer, sleeps: true}
  - role: operation
    names: [HttpClient::sendRequestCoro, orm::DbClient::execSqlCoro,
            nosql::RedisClient::execCommandCoro]
    input: message
