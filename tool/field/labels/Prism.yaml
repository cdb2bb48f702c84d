# Model-labelled, at first sight. No maintainer of the project has confirmed a label.
project: Hatedatastructures/Prism
commit: 20662bab88111fd5ab7118cac05331357db5ea8d
findings:
  - {file: src/prism/handshake/anytls/session.cpp, line: 368, column: 9, check: async-wrong-executor, label: real, reason: "The coroutine does not stay on the strand, so the header and payload writes of concurrent streams can interleave."}
  - {file: src/prism/handshake/reality/handshake.cpp, line: 659, column: 24, check: async-blocking-call, label: intended, reason: "The synchronous TLS shutdown would block, but nothing calls fetch_dest_cert."}
  - {file: src/prism/net/connection/dialer/racer.cpp, line: 85, column: 13, check: async-timeout-drops-handle, label: false, reason: "The timer is set to never expire and only signals the result; the losers of the race end by themselves on shared state."}
  - {file: src/prism/net/dns/upstream.cpp, line: 859, column: 9, check: async-invalidated-across-await, label: false, reason: "set_servers is called only from the resolver's constructor, before any query."}
  - {file: src/prism/protocol/multiplex/h2mux/control.cpp, line: 525, column: 67, check: async-invalidated-across-await, label: real, reason: "The peer can close the stream while send_to is suspended, which erases the entry that is then read and written."}
  - {file: src/prism/protocol/multiplex/multiplexer.cpp, line: 47, column: 9, check: async-dangling-borrow, label: false, reason: "Fragile but safe: start() is called on the transport's own io_context thread, so co_spawn dispatches inline and self is read before start() returns, never after, while the completion handler keeps the object alive."}
  - {file: src/prism/protocol/multiplex/yamux/control.cpp, line: 243, column: 47, check: async-unbounded-spawn, label: real, reason: "The window is refilled on receipt, so with a slow target one task with its payload piles up per data frame."}
  - {file: src/prism/protocol/multiplex/yamux/control.cpp, line: 393, column: 23, check: async-invalidated-across-await, label: real, reason: "The window update can suspend on the send channel while the stream closes and is erased, and the iterator is then read."}
  - {file: src/prism/protocol/vmess/handler/conn.cpp, line: 150, column: 22, check: async-invalidated-across-await, label: false, reason: "The handler alone owns the connection during the handshake, and nothing calls release() on it meanwhile."}
  - {file: src/prism/protocol/vmess/handler/conn.cpp, line: 325, column: 51, check: async-invalidated-across-await, label: false, reason: "The handler is awaiting async_associate, and nothing calls release() on this connection meanwhile."}
