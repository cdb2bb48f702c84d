# awaitlint's own runtime. Its headers have annotations for all but the fixes.
version: 1
namespaces: [awaitlint::rt]

fixes:
  - {kind: twin, of: [::std::this_thread::sleep_for], in: [Task],
     write: "co_await {@sleep}({args})"}
  - {kind: closure, of: [spawn, spawn_local, JoinSet::spawn], arity: 0, write: "{lambda}"}
