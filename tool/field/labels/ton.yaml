# Model-labelled. No maintainer of the project has confirmed a label.
project: ton-blockchain/ton
commit: ca7d6e456745a64eac8204a7b0b64516b61cf2db
findings:
  - {file: tdactor/benchmark/gbench-coro.cpp, line: 380, column: 28, check: async-dangling-borrow, label: real, reason: "The closure is a temporary, and the lazy task reads its capture later."}
  - {file: tdactor/test/test-coro.cpp, line: 105, column: 5, check: async-blocking-call, label: intended, reason: "A test sleeps briefly to stand in for slow work."}
  - {file: tdactor/test/test-coro.cpp, line: 133, column: 5, check: async-blocking-call, label: intended, reason: "A test sleeps briefly to stand in for slow work."}
  - {file: tdactor/test/test-coro.cpp, line: 144, column: 5, check: async-blocking-call, label: intended, reason: "A test sleeps briefly to stand in for slow work."}
  - {file: tdactor/test/test-coro.cpp, line: 575, column: 9, check: async-blocking-call, label: intended, reason: "A test sleeps briefly to stand in for slow work."}
  - {file: tdactor/test/test-coro.cpp, line: 594, column: 11, check: async-blocking-call, label: intended, reason: "A test sleeps briefly to stand in for slow work."}
  - {file: tdactor/test/test-coro.cpp, line: 797, column: 20, check: async-dangling-borrow, label: real, reason: "The task is lazy and first runs after the temporary closure is gone, then reads a capture from it."}
  - {file: tdactor/test/test-coro.cpp, line: 809, column: 20, check: async-dangling-borrow, label: real, reason: "The task is lazy and first runs after the temporary closure is gone, then reads a capture from it."}
  - {file: tdactor/test/test-coro.cpp, line: 820, column: 20, check: async-dangling-borrow, label: real, reason: "The task is lazy and first runs after the temporary closure is gone, then reads a capture from it."}
  - {file: tdactor/test/test-coro.cpp, line: 840, column: 20, check: async-dangling-borrow, label: real, reason: "The task is lazy and first runs after the temporary closure is gone, then reads a capture from it."}
  - {file: tdactor/test/test-coro.cpp, line: 852, column: 20, check: async-dangling-borrow, label: real, reason: "The task is lazy and first runs after the temporary closure is gone, then reads a capture from it."}
  - {file: tdactor/test/test-coro.cpp, line: 861, column: 20, check: async-dangling-borrow, label: real, reason: "The task is lazy and first runs after the temporary closure is gone, then reads a capture from it."}
  - {file: tdactor/test/test-coro.cpp, line: 877, column: 20, check: async-dangling-borrow, label: real, reason: "The task is lazy and first runs after the temporary closure is gone, then reads a capture from it."}
