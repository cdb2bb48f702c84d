#include <awaitlint/rt/detail/transfer.h>

#include "io/conduit.h"

#include <awaitlint/rt/reader.h>
#include <awaitlint/rt/writer.h>

namespace awaitlint::rt {

void Reader::close() noexcept {
  if (const auto conduit = std::move(conduit_))
    conduit->close_read();
}

void Writer::close() noexcept {
  if (const auto conduit = std::move(conduit_))
    conduit->close_write();
}

namespace detail {

const std::shared_ptr<Conduit>&
require_open(const std::shared_ptr<Conduit>& conduit) {
  if (!conduit)
    throw UsageError("this stream is closed or moved from");
  return conduit;
}

ReadSome::ReadSome(const std::shared_ptr<Conduit>& conduit,
                   std::span<std::byte> into)
    : conduit_(require_open(conduit)), into_(into) {}

bool ReadSome::poll(Context& context) {
  conduit_->reading_end.note_use();
  if (into_.empty())
    return finish(std::size_t{0});
  const auto count = conduit_->poll_read(into_, conduit_, context);
  if (!count)
    return false;
  if (*count)
    witness().note_held(conduit_->reading_end, **count, Quantity::bytes);
  return finish(*count);
}

ReadExact::ReadExact(const std::shared_ptr<Conduit>& conduit,
                     std::span<std::byte> into)
    : conduit_(require_open(conduit)), into_(into) {}

bool ReadExact::poll(Context& context) {
  conduit_->reading_end.note_use();
  while (filled_ < into_.size()) {
    const auto count =
        conduit_->poll_read(into_.subspan(filled_), conduit_, context);
    if (!count)
      return false;
    if (!*count)
      return finish(count->error());
    if (**count == 0)
      return finish(make_error_code(filled_ == 0 ? IoError::end_of_stream
                                                 : IoError::truncated));
    filled_ += **count;
    witness().note_held(conduit_->reading_end, **count, Quantity::bytes);
  }
  return finish();
}

WriteSome::WriteSome(const std::shared_ptr<Conduit>& conduit,
                     std::span<const std::byte> bytes)
    : conduit_(require_open(conduit)), bytes_(bytes) {}

bool WriteSome::poll(Context& context) {
  conduit_->writing_end.note_use();
  if (bytes_.empty())
    return finish(std::size_t{0});
  const auto count = conduit_->poll_write(bytes_, conduit_, context);
  return count && finish(*count);
}

WriteAll::WriteAll(const std::shared_ptr<Conduit>& conduit,
                   std::span<const std::byte> bytes)
    : conduit_(require_open(conduit)), left_(bytes) {}

bool WriteAll::poll(Context& context) {
  conduit_->writing_end.note_use();
  Result<void> outcome;
  while (outcome && !left_.empty()) {
    const auto count = conduit_->poll_write(left_, conduit_, context);
    if (!count)
      return false;
    if (*count) {
      left_ = left_.subspan(**count);
      witness().note_held(conduit_->writing_end, **count, Quantity::bytes);
    } else {
      outcome = count->error();
    }
  }
  // Only a write that is cut short tears a message.
  witness().forget();
  return finish(outcome);
}

} // namespace detail
} // namespace awaitlint::rt
