# Model-labelled, at first sight. No maintainer of the project has confirmed a label.
project: qdrvm/leanp2p
commit: f773777582e493340f944ebc8f8bdb4ddc816598
findings:
  - {file: src/protocol/gossip/gossip.cpp, line: 328, column: 25, check: async-this-after-await, label: false, reason: "The lambda holds only a weak pointer, which it locks and checks before use."}
  - {file: src/protocol/gossip/gossip.cpp, line: 407, column: 25, check: async-this-after-await, label: false, reason: "The spawned lambda holds a strong self, and coroSpawn keeps the lambda alive until the work ends."}
  - {file: src/protocol/identify/identify.cpp, line: 83, column: 47, check: async-this-after-await, label: false, reason: "The spawned lambda holds a strong self, and coroSpawn keeps the lambda alive until the work ends."}
  - {file: src/protocol/ping.cpp, line: 73, column: 31, check: async-this-after-await, label: false, reason: "The spawned lambda holds a strong self, and coroSpawn keeps the lambda alive until the work ends."}
