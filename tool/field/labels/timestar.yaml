# Model-labelled, at first sight. No maintainer of the project has confirmed a label.
project: funkBuild/timestar
commit: e22ba27709f34fff8c086d0fd5788d2074b85da0
findings:
  - {file: lib/http/http_query_handler.cpp, line: 162, column: 5, check: async-invalidated-across-await, label: false, reason: "The result is local to the shard query's frame, and the finalizer only sees it after that query has returned."}
  - {file: lib/http/http_query_handler.cpp, line: 1787, column: 37, check: async-timeout-drops-handle, label: intended, reason: "Discovery keeps running after the timeout, but it is finite and owns copies of its inputs."}
  - {file: lib/http/http_query_handler.cpp, line: 1873, column: 22, check: async-timeout-drops-handle, label: intended, reason: "The shard queries keep running after the timeout, but they are finite and deliberately own their inputs."}
  - {file: lib/http/http_stream_handler.cpp, line: 906, column: 42, check: async-timeout-drops-handle, label: intended, reason: "A comment accepts the abandoned query, a shared_ptr keeps its handler alive, and the loop is capped at 100 queries."}
  - {file: lib/index/native/index_wal.cpp, line: 361, column: 5, check: async-invalidated-across-await, label: false, reason: "replay and purgeReplayedFiles are awaited one after the other during open."}
  - {file: lib/storage/tsm.cpp, line: 970, column: 53, check: async-this-after-await, label: false, reason: "Every pending read has a caller that holds a shared_ptr to the TSM until the dispatcher answers it."}
  - {file: lib/storage/tsm_compactor.cpp, line: 1411, column: 47, check: async-unbounded-spawn, label: false, reason: "Compactions are awaited one at a time, and each runs at most four joined batches of SERIES_BATCH_SIZE series."}
  - {file: lib/storage/tsm_compactor.cpp, line: 1459, column: 39, check: async-unbounded-spawn, label: false, reason: "Compactions are awaited one at a time, and each runs at most four joined batches of SERIES_BATCH_SIZE series."}
  - {file: lib/storage/tsm_file_manager.cpp, line: 83, column: 5, check: async-invalidated-across-await, label: real, reason: "The retention sweep holds only shard 0's gate, so on other shards it can erase the current entry while stop() awaits close."}
  - {file: lib/storage/wal_file_manager.cpp, line: 590, column: 27, check: async-this-after-await, label: false, reason: "The conversion is returned through the try_with_gate chain, and close() waits for that gate."}
