# Model-labelled. No maintainer of the project has confirmed a label.
project: Qsgs-Fans/freekill-asio
commit: ce5e044fb7040bd970b494457be454b9446cda5d
findings:
  - {file: src/network/http_listener.cpp, line: 43, column: 7, check: async-busy-loop, label: real, reason: "A lasting failure of accept, such as a lack of descriptors, makes the loop spin."}
  - {file: src/network/http_listener.cpp, line: 47, column: 5, check: async-unbounded-spawn, label: intended, reason: "An accept loop with one task for each connection."}
  - {file: src/network/server_socket.cpp, line: 31, column: 3, check: async-busy-loop, label: real, reason: "A lasting failure of accept, such as a lack of descriptors, makes the loop spin."}
  - {file: src/network/server_socket.cpp, line: 41, column: 17, check: async-unbounded-spawn, label: intended, reason: "An accept loop with one task for each connection."}
  - {file: src/network/server_socket.cpp, line: 77, column: 20, check: async-dangling-borrow, label: real, reason: "A detached send reads a local buffer that ends before it does."}
