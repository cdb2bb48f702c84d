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
  - {role: pool, names: [::trantor::EventLoopThreadPool, ::trantor::ConcurrentTaskQueue]}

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
    names: [orm::DbClient::execSqlSync, nosql::RedisClient::execCommandSync,
            orm::BaseBuilder::execSync]
  - role: blocks
    names: [orm::DbClient::newTransaction, nosql::RedisClient::newTransaction]
    advice: [{text: await 'newTransactionCoro' instead}]
  # The overloads with more parameters take callbacks.
  - {role: blocks, name: orm::Mapper::findAll, arity: 0,
     advice: [{text: await the same call of a 'CoroMapper'}]}
  - role: blocks
    names: [orm::Mapper::findByPrimaryKey, orm::Mapper::findOne, orm::Mapper::findBy,
            orm::Mapper::count, orm::Mapper::insert, orm::Mapper::update,
            orm::Mapper::deleteOne, orm::Mapper::deleteBy, orm::Mapper::deleteByPrimaryKey]
    arity: 1
    advice: [{text: await the same call of a 'CoroMapper'}]
  - role: blocks
    names: [::trantor::TaskQueue::syncTaskInQueue,
            ::trantor::SerialTaskQueue::waitAllTasksFinished]
  - role: join
    names: [::trantor::EventLoopThread::wait, ::trantor::EventLoopThreadPool::wait]
    blocks: true
    joins: true
  - {role: join, names: [HttpAppFramework::run, ::trantor::EventLoop::loop], blocks: true}
  - {role: blocks, name: HttpClient::sendRequest, arity: 2}
  - {role: operation, names: [Mutex::lock, Mutex::scoped_lock], locks: true}
  - {role: operation, name: switchThreadCoro, hops: true}
  # Unless it is given a loop to go back to, the coroutine stays where the callable ran.
  - {role: operation, name: queueInLoopCoro, hops: true, executor: 0}
  - role: per-thread
    names: [IOThreadStorage::getThreadData, IOThreadStorage::operator*,
            IOThreadStorage::operator->]
  - {role: operation, name: sleepCoro, family: timer, sleeps: true}
  - role: operation
    names: [HttpClient::sendRequestCoro, orm::DbClient::execSqlCoro,
            nosql::RedisClient::execCommandCoro]
    input: message

fixes:
  - {kind: twin, of: [sync_wait], in: [Task], arity: 1, write: "co_await {work}"}
