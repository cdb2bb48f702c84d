#include <awaitlint/rt/io_error.h>

#include <string>

namespace awaitlint::rt {
namespace {

class IoCategory final : public std::error_category {
public:
  const char* name() const noexcept override { return "awaitlint.io"; }

  std::string message(int value) const override {
    switch (static_cast<IoError>(value)) {
    case IoError::end_of_stream:
      return "end of stream";
    case IoError::truncated:
      return "the stream ended in the middle of a message";
    case IoError::too_long:
      return "the message is longer than the limit";
    }
    return "unknown error";
  }
};

} // namespace

std::error_code make_error_code(IoError error) noexcept {
  static const IoCategory category;
  return {static_cast<int>(error), category};
}

} // namespace awaitlint::rt
