# Model-labelled. No maintainer of the project has confirmed a label.
project: deepseek-ai/3FS
commit: e2cef822ecc4889b411c4bb7e4e49c379bf2e225
findings:
  - {file: src/client/mgmtd/MgmtdClient.cc, line: 805, column: 1, check: async-blocking-call, label: false, reason: "The runner is assigned only while the pointer is empty, so no old runner is destroyed and nothing waits."}
  - {file: src/client/mgmtd/MgmtdClient.cc, line: 807, column: 92, check: async-blocking-call, label: false, reason: "The runner is assigned only while the pointer is empty, so no old runner is destroyed and nothing waits."}
  - {file: src/client/storage/StorageClientImpl.cc, line: 1667, column: 56, check: async-blocking-call, label: false, reason: "The constructor takes spare tokens from a semaphore that it has just filled, so the wait never blocks."}
  - {file: src/client/storage/StorageClientImpl.cc, line: 1825, column: 57, check: async-blocking-call, label: false, reason: "The constructor takes spare tokens from a semaphore that it has just filled, so the wait never blocks."}
  - {file: src/client/storage/StorageClientImpl.cc, line: 2088, column: 57, check: async-blocking-call, label: false, reason: "The constructor takes spare tokens from a semaphore that it has just filled, so the wait never blocks."}
  - {file: src/client/storage/StorageClientImpl.cc, line: 2191, column: 58, check: async-blocking-call, label: false, reason: "The constructor takes spare tokens from a semaphore that it has just filled, so the wait never blocks."}
  - {file: src/client/storage/StorageClientImpl.cc, line: 2322, column: 60, check: async-blocking-call, label: false, reason: "The constructor takes spare tokens from a semaphore that it has just filled, so the wait never blocks."}
  - {file: src/common/kv/WithTransaction.h, line: 75, column: 3, check: async-blocking-call, label: false, reason: "A directory object made in this transaction was never started, so its destructor has nothing to wait for."}
  - {file: src/common/net/ib/RDMABuf.cc, line: 150, column: 76, check: async-cancel-unsafe-select, label: real, reason: "A permit that arrives as the timeout fires is dropped, and the pool loses a buffer for good."}
  - {file: src/meta/components/GcManager.cc, line: 156, column: 19, check: async-lock-across-await, label: real, reason: "A thread lock is held across a database read; arguable, since only this one scanner takes it."}
  - {file: src/meta/components/GcManager.cc, line: 354, column: 35, check: async-unbounded-spawn, label: false, reason: "An atomic flag lets only one allocation task run at a time."}
  - {file: src/meta/components/GcManager.cc, line: 727, column: 39, check: async-unbounded-spawn, label: false, reason: "An atomic flag lets only one allocation task run at a time."}
