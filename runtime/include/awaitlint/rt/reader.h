// The receiving end of a stream of bytes.

#ifndef AWAITLINT_RT_READER_H
#define AWAITLINT_RT_READER_H

#include <awaitlint/rt/detail/transfer.h>
#include <awaitlint/rt/io_error.h>

#include <cstddef>
#include <memory>
#include <span>
#include <utility>

namespace awaitlint::rt {

/// The end of a pipe, or half of a TcpStream. Destroying it closes it. Using
/// one that is closed or moved from throws UsageError.
class Reader {
public:
  explicit Reader(std::shared_ptr<detail::Conduit> conduit) noexcept
      : conduit_(std::move(conduit)) {}
  Reader(Reader&&) noexcept = default;
  Reader& operator=(Reader other) noexcept {
    conduit_.swap(other.conduit_);
    return *this;
  }
  ~Reader() { close(); }

  /// Gives the number of bytes read, which is zero at the end of the stream.
  ///
  /// Cancel safety: safe; a read that loses has taken nothing.
  AWAITLINT_OPERATION(grade: consuming, direction: read, input: message, buffer: 0)
  detail::ReadSome read_some(std::span<std::byte> into) {
    return {conduit_, into};
  }
  AWAITLINT_OPERATION(grade: consuming, direction: read, input: message, buffer: 0)
  detail::ReadSome read_some(std::span<char> into) {
    return read_some(std::as_writable_bytes(into));
  }

  /// Fills `into`. If the stream ends first, the error is `end_of_stream` when
  /// nothing was read, and `truncated` otherwise.
  ///
  /// Cancel safety: unsafe; the bytes read so far are lost. Use a
  /// BufferedReader.
  AWAITLINT_OPERATION(grade: partial, direction: read, input: message, buffer: 0)
  detail::ReadExact read_exact(std::span<std::byte> into) {
    return {conduit_, into};
  }
  AWAITLINT_OPERATION(grade: partial, direction: read, input: message, buffer: 0)
  detail::ReadExact read_exact(std::span<char> into) {
    return read_exact(std::as_writable_bytes(into));
  }

  /// A read that is pending fails with `operation_canceled`.
  AWAITLINT_CLOSE()
  void close() noexcept;

protected:
  const std::shared_ptr<detail::Conduit>& conduit() const noexcept {
    return conduit_;
  }

private:
  friend class BufferedReader;

  std::shared_ptr<detail::Conduit> conduit_;
};

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_READER_H
