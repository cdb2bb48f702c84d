# Model-labelled, at first sight. No maintainer of the project has confirmed a label.
project: openbmc/phosphor-bmc-code-mgmt
commit: 484f77929f9de9bb0eec98288cac784929900168
findings:
  - {file: common/src/software_manager.cpp, line: 202, column: 38, check: async-invalidated-across-await, label: real, reason: "An InterfacesRemoved signal during the mapper call erases the device, and the reference is then used."}
  - {file: common/src/utils.cpp, line: 33, column: 24, check: async-blocking-call, label: false, reason: "system() runs only in the forked child while the parent awaits a pipe."}
