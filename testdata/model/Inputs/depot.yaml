version: 1
namespaces: [depot]

types:
  - {role: task, name: pinned, sharded: true}
  - {role: pool, name: workers}
  - {role: any-executor, name: executor}

functions:
  - {role: ready, name: client::reserve}
  - {role: call, name: client::send}
  - {role: operation, name: turnstile::enter, locks: true}
  - {role: blocks, name: port::drain, advice: [{text: "await 'drained'"}]}
  - {role: operation, name: port::drained, readies: true}
  - {role: non-blocking, name: port::set_polling}
  - {role: adapter, name: run_on, work: 1}
  - {role: spawn, name: post, work: 0}
  - {role: spawn, name: dispatch, work: 0, inline: true}
  - {role: invoke, name: bind, work: 0, keeps: true}
  - {role: none, name: ::usleep}
