# Model-labelled. No maintainer of the project has confirmed a label.
project: capnproto/capnproto
commit: 2c2709587d32475ff6b9e88385f460f45249a064
findings:
  - {file: c++/src/kj/compat/http.c++, line: 8395, column: 11, check: async-unbounded-spawn, label: intended, reason: "An accept loop with one task for each connection."}
