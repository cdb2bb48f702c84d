# Model-labelled. No maintainer of the project has confirmed a label.
project: deepseek-ai/3FS
commit: e2cef822ecc4889b411c4bb7e4e49c379bf2e225
findings:
  - {file: src/analytics/StructuredTraceLog.h, line: 87, column: 13, check: async-blocking-call, label: intended, reason: "The append waits only when every writer of the log is taken."}
  - {file: src/common/net/ib/RDMABuf.cc, line: 150, column: 76, check: async-cancel-unsafe-select, label: real, reason: "A permit that arrives as the timeout fires is dropped, and the pool loses a buffer for good."}
  - {file: src/meta/components/GcManager.cc, line: 156, column: 19, check: async-lock-across-await, label: real, reason: "A thread lock is held across a database read; arguable, since only this one scanner takes it."}
  - {file: src/meta/components/GcManager.cc, line: 453, column: 32, check: async-blocking-call, label: intended, reason: "The append waits only when every writer of the log is taken."}
  - {file: src/meta/service/MetaOperator.cc, line: 180, column: 27, check: async-blocking-call, label: intended, reason: "It blocks once, while the service starts."}
