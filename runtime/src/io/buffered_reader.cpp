#include <awaitlint/rt/buffered_reader.h>

#include "io/conduit.h"

#include <algorithm>
#include <cstring>

namespace awaitlint::rt {
namespace {

constexpr std::size_t first_buffer_size = 4096;

} // namespace

std::span<std::byte> BufferedReader::make_room() {
  if (start_ != 0) {
    std::memmove(buffer_.data(), buffer_.data() + start_, end_ - start_);
    end_ -= std::exchange(start_, 0);
  }
  if (end_ == buffer_.size())
    buffer_.resize(std::max(first_buffer_size, 2 * end_));
  return std::as_writable_bytes(std::span(buffer_).subspan(end_));
}

BufferedReader::Read::Read(BufferedReader& reader,
                           std::optional<char> delimiter, std::size_t count)
    : reader_(&reader), conduit_(detail::require_open(reader.source_.conduit_)),
      delimiter_(delimiter), count_(count) {}

std::optional<std::size_t>
BufferedReader::Read::find_end(std::size_t from) const noexcept {
  const std::string_view bytes = reader_->buffered();
  const std::size_t length =
      delimiter_ ? bytes.find(*delimiter_, from) : count_;
  return length <= bytes.size() ? std::optional(length) : std::nullopt;
}

bool BufferedReader::Read::poll(detail::Context& context) {
  conduit_->reading_end.note_use();
  for (std::size_t searched = 0;;) {
    const std::optional<std::size_t> length = find_end(searched);
    searched = reader_->buffered().size();
    if (length.value_or(std::max(searched, count_)) > reader_->limit_)
      return finish(make_error_code(IoError::too_long));

    if (length) {
      const std::size_t taken = *length + (delimiter_ ? 1 : 0);
      finish(std::string(reader_->buffered().substr(0, *length)));
      reader_->start_ += taken;
      witness().note_held(conduit_->reading_end, taken, Quantity::bytes);
      return true;
    }

    const auto count =
        conduit_->poll_read(reader_->make_room(), conduit_, context);
    if (!count)
      return false;
    if (!*count)
      return finish(count->error());
    if (**count == 0)
      return finish(make_error_code(searched == 0 ? IoError::end_of_stream
                                                  : IoError::truncated));
    reader_->end_ += **count;
  }
}

} // namespace awaitlint::rt
