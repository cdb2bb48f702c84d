// The sending end of a stream of bytes.

#ifndef AWAITLINT_RT_WRITER_H
#define AWAITLINT_RT_WRITER_H

#include <awaitlint/rt/detail/transfer.h>

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

namespace awaitlint::rt {

/// The end of a pipe, or half of a TcpStream. Destroying it closes it. Using
/// one that is closed or moved from throws UsageError. Writing to a peer that
/// has gone is an error, and raises no SIGPIPE.
class Writer {
public:
  explicit Writer(std::shared_ptr<detail::Conduit> conduit) noexcept
      : conduit_(std::move(conduit)) {}
  Writer(Writer&&) noexcept = default;
  Writer& operator=(Writer other) noexcept {
    conduit_.swap(other.conduit_);
    return *this;
  }
  ~Writer() { close(); }

  /// Gives the number of bytes written.
  ///
  /// Cancel safety: safe; a write that loses has sent nothing.
  AWAITLINT_OPERATION(grade: consuming, direction: write)
  detail::WriteSome write_some(std::span<const std::byte> bytes) {
    return {conduit_, bytes};
  }
  AWAITLINT_OPERATION(grade: consuming, direction: write)
  detail::WriteSome write_some(std::string_view text) {
    return write_some(std::as_bytes(std::span(text)));
  }

  /// Cancel safety: unsafe; an unknown part has been sent. Use `write_some`.
  AWAITLINT_OPERATION(grade: partial, direction: write)
  detail::WriteAll write_all(std::span<const std::byte> bytes) {
    return {conduit_, bytes};
  }
  AWAITLINT_OPERATION(grade: partial, direction: write)
  detail::WriteAll write_all(std::string_view text) {
    return write_all(std::as_bytes(std::span(text)));
  }

  /// The peer reads the end of the stream after what was written. A write that
  /// is pending fails with `operation_canceled`.
  AWAITLINT_CLOSE()
  void close() noexcept;

private:
  std::shared_ptr<detail::Conduit> conduit_;
};

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_WRITER_H
