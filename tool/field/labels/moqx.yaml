# Model-labelled, at first sight. No maintainer of the project has confirmed a label.
project: openmoq/moqx
commit: b0de9b13114963cbb451c8828a68aa52e897d19c
findings:
  - {file: src/MoqxRelay.cpp, line: 2052, column: 28, check: async-thread-local-across-await, label: false, reason: "The task is pinned to the publisher's single-thread executor, so it resumes on the registry's own thread."}
  - {file: src/MoqxRelay.cpp, line: 2196, column: 28, check: async-thread-local-across-await, label: false, reason: "The task resumes on the same subscriber thread, and it looks the entry up again."}
  - {file: src/MoqxRelay.cpp, line: 2286, column: 9, check: async-thread-local-across-await, label: false, reason: "The task is back on the subscriber thread that owns the registry, and the claim is meant to span the await."}
  - {file: src/UpstreamProvider.cpp, line: 446, column: 67, check: async-invalidated-across-await, label: false, reason: "session_.get() only logs the pointer value and does not follow it."}
