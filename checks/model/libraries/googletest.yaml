# GoogleTest. Its macros hide from the compiler that their statement always runs.
version: 1
namespaces: [testing]

functions:
  - role: always
    names: [internal::AlwaysTrue, internal::TrueWithString::operator bool,
            internal::ConstCharPtr::operator bool]
