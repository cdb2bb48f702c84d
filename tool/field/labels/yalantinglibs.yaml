# Model-labelled. No maintainer of the project has confirmed a label.
project: alibaba/yalantinglibs
commit: 393e27e8d47e91536763024192eb86b845011ae5
findings:
  - {file: include/ylt/standalone/cinatra/coro_http_client.hpp, line: 826, column: 10, check: async-blocking-call, label: real, reason: "The HTTP client's I/O thread waits synchronously while a pool thread opens the file."}
  - {file: include/ylt/standalone/cinatra/coro_http_client.hpp, line: 905, column: 10, check: async-blocking-call, label: real, reason: "The HTTP client's I/O thread waits synchronously while a pool thread opens the file."}
  - {file: include/ylt/standalone/cinatra/coro_http_client.hpp, line: 933, column: 10, check: async-blocking-call, label: real, reason: "The HTTP client's I/O thread waits synchronously while a pool thread opens the file."}
  - {file: include/ylt/standalone/cinatra/coro_http_client.hpp, line: 2558, column: 12, check: async-blocking-call, label: real, reason: "The HTTP client's I/O thread waits synchronously while a pool thread opens the file."}
  - {file: include/ylt/standalone/cinatra/coro_http_server.hpp, line: 552, column: 21, check: async-blocking-call, label: real, reason: "The static file handler stalls the server's I/O thread on every request while a pool thread opens the file."}
  - {file: include/ylt/thirdparty/async_simple/coro/Sleep.h, line: 55, column: 9, check: async-blocking-call, label: intended, reason: "The thread sleeps only as the fallback for a task that has no executor."}
  - {file: src/coro_http/examples/example.cpp, line: 37, column: 10, check: async-blocking-call, label: false, reason: "The server listens on its default numeric address, so the name lookup is never reached."}
  - {file: src/coro_http/examples/example.cpp, line: 38, column: 3, check: async-blocking-call, label: intended, reason: "An example that main runs synchronously sleeps to let its server start."}
  - {file: src/coro_http/examples/example.cpp, line: 73, column: 1, check: async-blocking-call, label: intended, reason: "An example waits at its end for its own server, which runs on other threads, to stop."}
  - {file: src/coro_http/examples/example.cpp, line: 80, column: 8, check: async-blocking-call, label: intended, reason: "The open does wait for a pool thread, in an example with nothing else to run."}
  - {file: src/coro_http/examples/example.cpp, line: 144, column: 10, check: async-blocking-call, label: false, reason: "The server listens on its default numeric address, so the name lookup is never reached."}
  - {file: src/coro_http/examples/example.cpp, line: 145, column: 3, check: async-blocking-call, label: intended, reason: "An example that main runs synchronously sleeps to let its server start."}
  - {file: src/coro_http/examples/example.cpp, line: 162, column: 1, check: async-blocking-call, label: intended, reason: "An example waits at its end for its own server, which runs on other threads, to stop."}
  - {file: src/coro_http/examples/example.cpp, line: 205, column: 10, check: async-blocking-call, label: false, reason: "The server listens on its default numeric address, so the name lookup is never reached."}
  - {file: src/coro_http/examples/example.cpp, line: 206, column: 3, check: async-blocking-call, label: intended, reason: "An example that main runs synchronously sleeps to let its server start."}
  - {file: src/coro_http/examples/example.cpp, line: 222, column: 1, check: async-blocking-call, label: intended, reason: "An example waits at its end for its own server, which runs on other threads, to stop."}
  - {file: src/coro_http/examples/example.cpp, line: 236, column: 10, check: async-blocking-call, label: false, reason: "The server listens on its default numeric address, so the name lookup is never reached."}
  - {file: src/coro_http/examples/example.cpp, line: 237, column: 3, check: async-blocking-call, label: intended, reason: "An example that main runs synchronously sleeps to let its server start."}
  - {file: src/coro_http/examples/example.cpp, line: 244, column: 1, check: async-blocking-call, label: intended, reason: "An example waits at its end for its own server, which runs on other threads, to stop."}
  - {file: src/coro_http/examples/example.cpp, line: 277, column: 10, check: async-blocking-call, label: false, reason: "The server listens on its default numeric address, so the name lookup is never reached."}
  - {file: src/coro_http/examples/example.cpp, line: 278, column: 3, check: async-blocking-call, label: intended, reason: "An example that main runs synchronously sleeps to let its server start."}
  - {file: src/coro_http/examples/example.cpp, line: 285, column: 1, check: async-blocking-call, label: intended, reason: "An example waits at its end for its own server, which runs on other threads, to stop."}
  - {file: src/coro_http/examples/example.cpp, line: 427, column: 10, check: async-blocking-call, label: false, reason: "The server listens on its default numeric address, so the name lookup is never reached."}
  - {file: src/coro_http/examples/example.cpp, line: 428, column: 3, check: async-blocking-call, label: intended, reason: "An example that main runs synchronously sleeps to let its server start."}
  - {file: src/coro_http/examples/example.cpp, line: 495, column: 1, check: async-blocking-call, label: intended, reason: "An example waits at its end for its own server, which runs on other threads, to stop."}
  - {file: src/coro_http/tests/test_cinatra_websocket.cpp, line: 128, column: 11, check: async-blocking-call, label: intended, reason: "The test slows its handler on purpose."}
  - {file: src/coro_io/tests/test_corofile.cpp, line: 160, column: 8, check: async-blocking-call, label: intended, reason: "The open does wait for a pool thread, in a test of the file class."}
  - {file: src/coro_io/tests/test_corofile.cpp, line: 186, column: 8, check: async-blocking-call, label: intended, reason: "The open does wait for a pool thread, in a test of the file class."}
  - {file: src/coro_io/tests/test_corofile.cpp, line: 332, column: 10, check: async-blocking-call, label: intended, reason: "The open does wait for a pool thread, in a test of the file class."}
  - {file: src/coro_io/tests/test_corofile.cpp, line: 360, column: 10, check: async-blocking-call, label: intended, reason: "The open does wait for a pool thread, in a test of the file class."}
  - {file: src/coro_io/tests/test_corofile.cpp, line: 419, column: 10, check: async-blocking-call, label: intended, reason: "The open does wait for a pool thread, in a test of the file class."}
  - {file: src/coro_io/tests/test_corofile.cpp, line: 447, column: 10, check: async-blocking-call, label: intended, reason: "The open does wait for a pool thread, in a test of the file class."}
  - {file: src/coro_rpc/examples/base_examples/client.cpp, line: 108, column: 16, check: async-unbounded-spawn, label: false, reason: "The tasks come from a loop of exactly ten rounds, and all are awaited together."}
