// When one operand of try_join gives an error code, the other loses, finished
// or not.
//
// RUN: %exits 1 %awaitlint %s -- | FileCheck %s --implicit-check-not=warning:

#include <awaitlint/rt.h>

namespace rt = awaitlint::rt;

rt::Task<> finished(rt::BufferedReader& lines, rt::Writer& writer) {
  (void)co_await rt::try_join(lines.read_line(), writer.write_all("ping"));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-cancel-unsafe-select]
  (void)co_await lines.read_line();
}

rt::Task<> halfway(rt::Reader& reader, rt::Writer& writer, std::span<char> buffer) {
  (void)co_await rt::try_join(reader.read_exact(buffer), writer.write_all("ping"));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-cancel-unsafe-select]
  (void)co_await reader.read_exact(buffer);
}

rt::Task<> tested(rt::BufferedReader& lines, rt::Writer& writer) {
  auto both = co_await rt::try_join(lines.read_line(), writer.write_some("ping"));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [async-cancel-unsafe-select]
  if (!both)
    (void)co_await lines.read_line();
}
