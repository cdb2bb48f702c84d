// Owns a file descriptor.

#ifndef AWAITLINT_RT_SRC_IO_UNIQUE_FD_H
#define AWAITLINT_RT_SRC_IO_UNIQUE_FD_H

#include <cerrno>
#include <system_error>
#include <utility>

#include <unistd.h>

namespace awaitlint::rt::detail {

inline std::error_code last_error() noexcept {
  return {errno, std::system_category()};
}

class UniqueFd {
public:
  /// A negative `fd`, as a failed call returns, leaves it empty.
  explicit UniqueFd(int fd = -1) noexcept : fd_(fd) {}
  UniqueFd(UniqueFd&& other) noexcept : fd_(other.release()) {}
  UniqueFd& operator=(UniqueFd other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~UniqueFd() {
    if (fd_ >= 0)
      ::close(fd_);
  }

  explicit operator bool() const noexcept { return fd_ >= 0; }
  int get() const noexcept { return fd_; }
  int release() noexcept { return std::exchange(fd_, -1); }

private:
  int fd_;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_IO_UNIQUE_FD_H
