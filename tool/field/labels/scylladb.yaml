# Model-labelled. No maintainer of the project has confirmed a label.
project: scylladb/scylladb
commit: f4a4091ca28efb8c06c3422fdaac1d2f02e5614f
findings:
  - {file: compaction/compaction_manager.cc, line: 1239, column: 17, check: async-unbounded-spawn, label: intended, reason: "One task for each table that was put off."}
  - {file: db/commitlog/commitlog.cc, line: 1281, column: 26, check: async-timeout-drops-handle, label: intended, reason: "A comment says that the sync may be left behind, and the segment keeps itself alive."}
  - {file: db/commitlog/commitlog.cc, line: 1588, column: 34, check: async-timeout-drops-handle, label: intended, reason: "The sync is left to finish on purpose and keeps its segment alive; the timeout throws out of the loop, so the note that attempts pile up is wrong."}
  - {file: db/commitlog/commitlog.cc, line: 1778, column: 38, check: async-timeout-drops-handle, label: intended, reason: "The sync is left to finish on purpose and keeps its segment alive; the timeout throws out of the loop, so the note that attempts pile up is wrong."}
  - {file: db/commitlog/commitlog.cc, line: 1863, column: 38, check: async-timeout-drops-handle, label: intended, reason: "The sync is left to finish on purpose and keeps its segment alive; the timeout throws out of the loop, so the note that attempts pile up is wrong."}
  - {file: gms/gossiper.cc, line: 1998, column: 65, check: async-blocking-call, label: real, reason: "A coroutine waits synchronously on an unready sleep outside a Seastar thread, on the path that retries."}
  - {file: raft/server.cc, line: 1388, column: 16, check: async-this-after-await, label: intended, reason: "A handler that only logs runs just after the gate is left."}
  - {file: service/qos/service_level_controller.cc, line: 1033, column: 5, check: async-invalidated-across-await, label: real, reason: "Another task can erase a level while the loop awaits."}
  - {file: service/qos/service_level_controller.cc, line: 1104, column: 77, check: async-invalidated-across-await, label: real, reason: "The pointer can be reset during the await before it."}
  - {file: service/raft/raft_group_registry.cc, line: 566, column: 12, check: async-dangling-borrow, label: real, reason: "The closure of the coroutine lambda ends before its work."}
  - {file: service/topology_coordinator.cc, line: 1636, column: 16, check: async-dangling-borrow, label: real, reason: "The work outlives the guard that it borrows."}
  - {file: tasks/task_manager.cc, line: 626, column: 37, check: async-invalidated-across-await, label: real, reason: "A task can be erased while the iterator is kept."}
