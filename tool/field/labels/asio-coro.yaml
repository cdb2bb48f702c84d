# Model-labelled. No maintainer of the project has confirmed a label.
project: pgit/asio-coro
commit: ef81144d721744b646ffe6217d12d7b3d63335db
findings:
  - {file: cancellation/echo_class.cpp, line: 96, column: 31, check: async-unbounded-spawn, label: intended, reason: "A teaching example's accept loop, with one task for each connection."}
  - {file: cancellation/echo_coro_signal.cpp, line: 61, column: 7, check: async-unbounded-spawn, label: intended, reason: "A teaching example's accept loop, with one task for each connection."}
  - {file: cancellation/echo_coro_signal_advanced.cpp, line: 98, column: 10, check: async-unbounded-spawn, label: intended, reason: "A teaching example's accept loop, with one task for each connection."}
  - {file: cancellation/echo_coro_signal_cancellation.cpp, line: 88, column: 31, check: async-unbounded-spawn, label: intended, reason: "A teaching example's accept loop, with one task for each connection."}
  - {file: echo/echo_coro.cpp, line: 19, column: 7, check: async-unbounded-spawn, label: intended, reason: "A teaching example's accept loop, with one task for each connection."}
  - {file: echo/echo_coro_context_pool.cpp, line: 40, column: 7, check: async-unbounded-spawn, label: intended, reason: "A teaching example's accept loop, with one task for each connection."}
  - {file: echo/echo_coro_threaded.cpp, line: 20, column: 7, check: async-unbounded-spawn, label: intended, reason: "A teaching example's accept loop, with one task for each connection."}
  - {file: echo/echo_coro_timeout.cpp, line: 20, column: 7, check: async-unbounded-spawn, label: intended, reason: "A teaching example's accept loop, with one task for each connection."}
  - {file: echo/echo_coro_tuple.cpp, line: 24, column: 7, check: async-unbounded-spawn, label: intended, reason: "A teaching example's accept loop, with one task for each connection."}
  - {file: http/echo.cpp, line: 85, column: 7, check: async-unbounded-spawn, label: intended, reason: "A teaching example's accept loop, with one task for each connection."}
  - {file: net/proxy.cpp, line: 51, column: 7, check: async-unbounded-spawn, label: intended, reason: "A teaching example's accept loop, with one task for each connection."}
  - {file: test/test_echo_cancellation.cpp, line: 133, column: 10, check: async-unbounded-spawn, label: intended, reason: "An accept loop with one task for each connection."}
  - {file: test/test_process_cancellation.cpp, line: 480, column: 7, check: async-dangling-borrow, label: intended, reason: "A disabled test that shows this very bug."}
