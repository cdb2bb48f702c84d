# GoogleTest. Its macros hide from the compiler that their statement always runs.
version: 1
namespaces: [testing]

functions:
  - {role: always, name: internal::AlwaysTrue}
