# Model-labelled, at first sight. No maintainer of the project has confirmed a label.
project: apple/foundationdb
commit: c0c44752df676e4a2d532b5cdb4bf96728a30b78
findings:
  - {file: fdbclient/BackupContainerFileSystem.cpp, line: 1124, column: 3, check: async-busy-loop, label: false, reason: "Each round starts deletes and awaits them in the inner loop, so it makes its own progress."}
  - {file: fdbclient/BackupContainerFileSystem.cpp, line: 2083, column: 25, check: async-unbounded-spawn, label: intended, reason: "A unit test collects a few writes until a random stop and then awaits them all."}
  - {file: fdbclient/BlobStoreCommon.cpp, line: 575, column: 30, check: async-unbounded-spawn, label: false, reason: "Each listing page is bounded and the list is drained to BLOBSTORE_CONCURRENT_REQUESTS before the next."}
  - {file: fdbclient/S3Client.cpp, line: 460, column: 30, check: async-unbounded-spawn, label: false, reason: "The loop condition caps uploads at maxConcurrentUploads and each batch is awaited."}
  - {file: fdbclient/S3Client.cpp, line: 883, column: 10, check: async-unbounded-spawn, label: false, reason: "The loop condition caps downloads at maxConcurrentDownloads and each batch is awaited."}
  - {file: fdbclient/TaskBucket.cpp, line: 521, column: 33, check: async-unbounded-spawn, label: false, reason: "Tasks go into a fixed set of maxConcurrentTasks slots."}
  - {file: fdbclient/TaskBucket.cpp, line: 1189, column: 24, check: async-unbounded-spawn, label: intended, reason: "All callbacks of one future are deliberately run together in one transaction and then awaited."}
  - {file: fdbserver/backupworker/BackupWorker.cpp, line: 241, column: 18, check: async-lost-exception, label: intended, reason: "This is the standard retry loop in which onError ends it on non-retryable errors, though nobody reads this future."}
  - {file: fdbserver/backupworker/BackupWorker.cpp, line: 573, column: 16, check: async-lost-exception, label: intended, reason: "onError rethrows non-retryable errors on purpose, and the failure reaches the worker's actor collection."}
  - {file: fdbserver/backupworker/BackupWorker.cpp, line: 886, column: 13, check: async-unbounded-spawn, label: false, reason: "There is one future per active backup and all are awaited before the next round."}
  - {file: fdbserver/backupworker/BackupWorker.cpp, line: 1042, column: 16, check: async-lost-exception, label: intended, reason: "onError rethrows non-retryable errors on purpose, and the failure reaches the worker's actor collection."}
  - {file: fdbserver/backupworker/BackupWorker.cpp, line: 1081, column: 31, check: async-unbounded-spawn, label: false, reason: "uploadData starts once, and its futures are one per active backup and awaited each round."}
  - {file: fdbserver/grvproxy/GrvProxyServer.cpp, line: 323, column: 16, check: async-lost-exception, label: intended, reason: "onError rethrows non-retryable errors on purpose, and the failure reaches the request server that awaits the refresh."}
  - {file: fdbserver/grvproxy/GrvProxyServer.cpp, line: 1174, column: 19, check: async-unbounded-spawn, label: false, reason: "Each task serves admitted requests, and admission is capped by txnRequestIn - txnRequestOut against START_TRANSACTION_MAX_QUEUE_SIZE, which counts those in flight."}
  - {file: fdbserver/grvproxy/GrvProxyServer.cpp, line: 1184, column: 20, check: async-unbounded-spawn, label: false, reason: "Each task serves admitted requests, and admission is capped by txnRequestIn - txnRequestOut against START_TRANSACTION_MAX_QUEUE_SIZE, which counts those in flight."}
  - {file: fdbserver/ratekeeper/Ratekeeper.cpp, line: 68, column: 16, check: async-lost-exception, label: intended, reason: "onError rethrows non-retryable errors on purpose, and the failure reaches the ratekeeper's actor collection."}
  - {file: fdbserver/ratekeeper/Ratekeeper.cpp, line: 222, column: 15, check: async-lost-exception, label: intended, reason: "onError rethrows non-retryable errors on purpose, and the failure reaches the ratekeeper's actor collection."}
  - {file: fdbserver/ratekeeper/Ratekeeper.cpp, line: 462, column: 3, check: async-unbounded-spawn, label: false, reason: "The future is nearly always ready at once, and real writes are limited by the tag cap and the per-tag update interval."}
  - {file: fdbserver/ratekeeper/Ratekeeper.cpp, line: 463, column: 3, check: async-unbounded-spawn, label: false, reason: "The task is only started for default priority, so the batch call starts none."}
  - {file: flow/Net2.cpp, line: 961, column: 10, check: async-blocking-call, label: false, reason: "closeSocket closes the socket before the TLS shutdown, so the shutdown fails at once and cannot block."}
  - {file: flow/Net2.cpp, line: 1024, column: 12, check: async-blocking-call, label: false, reason: "closeSocket closes the socket before the TLS shutdown, so the shutdown fails at once and cannot block."}
  - {file: flow/Net2.cpp, line: 1067, column: 10, check: async-blocking-call, label: false, reason: "closeSocket closes the socket before the TLS shutdown, so the shutdown fails at once and cannot block."}
  - {file: flow/Net2.cpp, line: 1168, column: 10, check: async-blocking-call, label: false, reason: "closeSocket closes the socket before the TLS shutdown, so the shutdown fails at once and cannot block."}
  - {file: flow/Net2.cpp, line: 1355, column: 10, check: async-blocking-call, label: false, reason: "closeSocket closes the socket before the TLS shutdown, so the shutdown fails at once and cannot block."}
  - {file: flow/Net2.cpp, line: 2386, column: 2, check: async-busy-loop, label: intended, reason: "A unit test deliberately spins on a queue that other OS threads fill."}
  - {file: flow/include/flow/WatchFile.h, line: 62, column: 12, check: async-lost-exception, label: false, reason: "delay only fails on cancellation, which is meant to end the loop."}
