#include <awaitlint/rt/service/trace.h>

namespace awaitlint::rt::detail {

std::uint64_t next_request_id() noexcept {
  static std::atomic<std::uint64_t> next{1};
  return next.fetch_add(1, std::memory_order_relaxed);
}

Span::Span(std::shared_ptr<const service::TraceSink> sink,
           std::uint64_t request_id, std::size_t number,
           Duration queueing) noexcept
    : sink_(std::move(sink)),
      attempt_{
          .request_id = request_id, .number = number, .queueing = queueing},
      start_(now()) {}

void Span::end(service::Outcome outcome) noexcept {
  if (const auto sink = std::move(sink_)) {
    attempt_.work = now() - start_;
    attempt_.outcome = outcome;
    (*sink)(attempt_);
  }
}

} // namespace awaitlint::rt::detail
