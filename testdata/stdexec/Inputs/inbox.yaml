# stdexec has no I/O of its own, so a program describes its source of input.
version: 1
functions:
  - {role: operation, name: inbox::receive, grade: consuming, input: message, takes: item}
