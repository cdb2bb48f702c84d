# Model-labelled. No maintainer of the project has confirmed a label.
project: facebook/proxygen
commit: 0f78fec63334598a31409296a430714ad72f69ab
findings:
  - {file: proxygen/lib/http/coro/HTTPCoroSession.cpp, line: 2802, column: 64, check: async-this-after-await, label: false, reason: "The session waits until no task refers to its executor."}
  - {file: proxygen/lib/http/coro/client/test/HTTPClientTests.cpp, line: 77, column: 12, check: async-dangling-borrow, label: false, reason: "The callee, whose source is not in the set, copies the argument at once."}
  - {file: proxygen/lib/http/coro/client/test/HTTPClientTests.cpp, line: 84, column: 12, check: async-dangling-borrow, label: false, reason: "The callee, whose source is not in the set, copies the argument at once."}
  - {file: proxygen/lib/http/coro/client/test/HTTPClientTests.cpp, line: 205, column: 8, check: async-dangling-borrow, label: real, reason: "The closure is a temporary, and the started task reads its capture later."}
  - {file: proxygen/lib/http/coro/client/test/HTTPClientTests.cpp, line: 236, column: 8, check: async-dangling-borrow, label: real, reason: "The closure is a temporary, and the started task reads its capture later."}
  - {file: proxygen/lib/http/coro/client/test/HTTPClientTests.cpp, line: 405, column: 12, check: async-blocking-call, label: intended, reason: "A test drives a loop, or waits for another thread, on purpose."}
  - {file: proxygen/lib/http/coro/client/test/HTTPClientTests.cpp, line: 1263, column: 65, check: async-dangling-borrow, label: false, reason: "The pool has already failed this request, as the test asserts."}
  - {file: proxygen/lib/http/coro/test/HTTPDownstreamCoroSessionTests.cpp, line: 1624, column: 8, check: async-blocking-call, label: intended, reason: "A test drives a loop, or waits for another thread, on purpose."}
  - {file: proxygen/lib/http/coro/test/HTTPSourceTests.cpp, line: 1508, column: 15, check: async-blocking-call, label: intended, reason: "A test drives a loop, or waits for another thread, on purpose."}
  - {file: proxygen/lib/http/coro/test/HTTPSourceTests.cpp, line: 1554, column: 15, check: async-blocking-call, label: intended, reason: "A test drives a loop, or waits for another thread, on purpose."}
  - {file: proxygen/lib/http/coro/test/HTTPSourceTests.cpp, line: 1635, column: 3, check: async-blocking-call, label: intended, reason: "A test drives a loop, or waits for another thread, on purpose."}
  - {file: proxygen/lib/http/coro/transport/test/HTTPConnectTransportTest.cpp, line: 346, column: 26, check: async-blocking-call, label: intended, reason: "A test drives a loop, or waits for another thread, on purpose."}
  - {file: proxygen/lib/http/coro/transport/test/HTTPConnectTransportTest.cpp, line: 460, column: 26, check: async-blocking-call, label: intended, reason: "A test drives a loop, or waits for another thread, on purpose."}
