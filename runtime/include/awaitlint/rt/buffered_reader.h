// Reads whole messages without losing any to a cancellation.

#ifndef AWAITLINT_RT_BUFFERED_READER_H
#define AWAITLINT_RT_BUFFERED_READER_H

#include <awaitlint/rt/reader.h>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace awaitlint::rt {

/// Keeps the bytes of an unfinished message in a buffer of its own. It must not
/// move while a read is pending.
///
/// A read fails with IoError's `end_of_stream` between messages, `truncated`
/// within one, and `too_long` for one above the limit. It then takes nothing.
class BufferedReader {
public:
  static constexpr std::size_t default_limit = std::size_t{1} << 20;

  class [[nodiscard]] AWAITLINT_TASK(start: lazy) Read final
      : public detail::Producer<Result<std::string>> {
  public:
    /// Reads up to `delimiter`, or else `count` bytes.
    Read(BufferedReader& reader, std::optional<char> delimiter,
         std::size_t count);

  private:
    bool poll(detail::Context& context) override;
    /// The length of the buffered message, given that none ends before `from`.
    std::optional<std::size_t> find_end(std::size_t from) const noexcept;

    BufferedReader* reader_;
    detail::WaiterOn<detail::Conduit> conduit_;
    std::optional<char> delimiter_;
    std::size_t count_;
  };

  explicit BufferedReader(Reader source,
                          std::size_t limit = default_limit) noexcept
      : source_(std::move(source)), limit_(limit) {}

  /// Gives what comes before the next `delimiter`, and drops that.
  ///
  /// Cancel safety: safe; the bytes read so far stay in the buffer.
  AWAITLINT_OPERATION(grade: consuming, direction: read, input: message, lane: read)
  Read read_until(char delimiter) & { return {*this, delimiter, 0}; }

  /// Cancel safety: safe; the bytes read so far stay in the buffer.
  AWAITLINT_OPERATION(grade: consuming, direction: read, input: message, lane: read)
  Read read_line() & { return read_until('\n'); }

  /// Cancel safety: safe; the bytes read so far stay in the buffer.
  AWAITLINT_OPERATION(grade: consuming, direction: read, input: message, lane: read)
  Read read_exact(std::size_t count) & { return {*this, std::nullopt, count}; }

  /// What has been read from the source and not given out.
  std::string_view buffered() const noexcept {
    return std::string_view(buffer_).substr(start_, end_ - start_);
  }

  AWAITLINT_CLOSE()
  void close() noexcept { source_.close(); }

private:
  std::span<std::byte> make_room();

  Reader source_;
  std::size_t limit_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
};

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_BUFFERED_READER_H
