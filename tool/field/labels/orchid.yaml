# Model-labelled, at first sight. No maintainer of the project has confirmed a label.
project: OrchidTechnologies/orchid
commit: 1d1852e0ad4993a150403d67c5ccb97de527e734
findings:
  - {file: lib-protocol/source/site.cpp, line: 157, column: 13, check: async-unbounded-spawn, label: real, reason: "A public TLS listener takes connections with no cap, and running out of descriptors throws in the noexcept accept task."}
  - {file: lib-protocol/source/site.cpp, line: 187, column: 13, check: async-unbounded-spawn, label: intended, reason: "There is no cap, but this is the VPN's local control socket."}
  - {file: vpn-shared/source/network.cpp, line: 84, column: 16, check: async-dangling-borrow, label: real, reason: "The task is lazy and starts after the temporary closure is gone, then reads the captured this from it."}
