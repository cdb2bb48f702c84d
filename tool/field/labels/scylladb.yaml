# Model-labelled. No maintainer of the project has confirmed a label.
project: scylladb/scylladb
commit: f4a4091ca28efb8c06c3422fdaac1d2f02e5614f
findings:
  - {file: db/commitlog/commitlog.cc, line: 1281, column: 26, check: async-timeout-drops-handle, label: intended, reason: "A comment says that the sync may be left behind, and the segment keeps itself alive."}
  - {file: db/commitlog/commitlog.cc, line: 1588, column: 34, check: async-timeout-drops-handle, label: intended, reason: "The sync is left to finish on purpose and keeps its segment alive; the timeout throws out of the loop, so the note that attempts pile up is wrong."}
  - {file: db/commitlog/commitlog.cc, line: 1778, column: 38, check: async-timeout-drops-handle, label: intended, reason: "The sync is left to finish on purpose and keeps its segment alive; the timeout throws out of the loop, so the note that attempts pile up is wrong."}
  - {file: db/commitlog/commitlog.cc, line: 1863, column: 38, check: async-timeout-drops-handle, label: intended, reason: "The sync is left to finish on purpose and keeps its segment alive; the timeout throws out of the loop, so the note that attempts pile up is wrong."}
  - {file: gms/gossiper.cc, line: 1998, column: 65, check: async-blocking-call, label: real, reason: "A coroutine waits synchronously on an unready sleep outside a Seastar thread, on the path that retries."}
  - {file: raft/server.cc, line: 1324, column: 26, check: async-unbounded-spawn, label: false, reason: "A follower gets a new snapshot only after its last transfer has ended, which the state machine decides."}
  - {file: service/topology_coordinator.cc, line: 1636, column: 16, check: async-dangling-borrow, label: real, reason: "The work outlives the guard that it borrows."}
