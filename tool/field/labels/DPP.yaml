# Model-labelled. No maintainer of the project has confirmed a label.
project: brainboxdotcc/DPP
commit: e5eeb4645d79b4992c58cbdbd2d85a6a51e7ecc3
findings:
  - {file: src/unittest/coro.cpp, line: 409, column: 29, check: async-blocking-call, label: intended, reason: "A test of the blocking wait itself."}
  - {file: src/unittest/coro.cpp, line: 421, column: 43, check: async-blocking-call, label: intended, reason: "A test of the blocking wait itself."}
  - {file: src/unittest/coro.cpp, line: 465, column: 15, check: async-blocking-call, label: intended, reason: "A test of the blocking wait itself."}
