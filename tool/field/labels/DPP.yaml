# Model-labelled. No maintainer of the project has confirmed a label.
project: brainboxdotcc/DPP
commit: e5eeb4645d79b4992c58cbdbd2d85a6a51e7ecc3
findings:
  - {file: src/unittest/coro.cpp, line: 590, column: 25, check: async-dangling-borrow, label: false, reason: "The callee is no coroutine, and copies the string into the request before it returns."}
