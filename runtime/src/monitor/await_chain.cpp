#include "monitor/await_chain.h"

#include <algorithm>
#include <string_view>

namespace awaitlint::rt::detail {

AwaitChain await_chain(const Frame* innermost, const Frame* outermost) {
  AwaitChain chain;
  for (const Frame* frame = innermost; frame;
       frame = frame == outermost ? nullptr : frame->caller()) {
    const std::source_location where = frame->awaiting_at();
    const std::string_view file = where.file_name();
    if (where.line() != 0 && !file.ends_with("awaitlint/rt/detail/launch.h"))
      chain.push_back(where);
  }
  std::ranges::reverse(chain);
  return chain;
}

bool same_chain(const AwaitChain& left, const AwaitChain& right) noexcept {
  return std::ranges::equal(
      left, right, [](const auto& one, const auto& other) {
        return one.line() == other.line() && one.column() == other.column() &&
               std::string_view(one.file_name()) == other.file_name();
      });
}

} // namespace awaitlint::rt::detail
