# Model-labelled, at first sight. No maintainer of the project has confirmed a label.
project: pichi-router/pichi
commit: f9e92b30c7ad6aad0839e35235037a47f6bed2ce
findings:
  - {file: src/actor/listener.cpp, line: 31, column: 5, check: async-unbounded-spawn, label: intended, reason: "An ordinary proxy accept loop with one session per connection, limited only by file descriptors."}
  - {file: src/actor/listener.cpp, line: 33, column: 32, check: async-this-after-await, label: real, reason: "A DELETE handled between a successful accept and the hop to the strand destroys the Listener, whose members are then used."}
  - {file: src/actor/router.cpp, line: 191, column: 22, check: async-dangling-borrow, label: false, reason: "async_resolve copies host and service into an owning query before it returns."}
  - {file: src/actor/server.cpp, line: 130, column: 5, check: async-unbounded-spawn, label: intended, reason: "An ordinary accept loop for the management API with one session per connection."}
  - {file: src/actor/session.cpp, line: 51, column: 59, check: async-dangling-borrow, label: false, reason: "The egress here is always RejectEgress, whose connect never reads its argument."}
  - {file: src/adapter/tcp/trojan.cpp, line: 75, column: 26, check: async-unbounded-spawn, label: false, reason: "The spawned task implements the awaited read, so only one runs at a time."}
