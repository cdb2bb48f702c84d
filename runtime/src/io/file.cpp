#include <awaitlint/rt/file.h>

#include "io/unique_fd.h"

#include <awaitlint/rt/spawn.h>

#include <array>
#include <string_view>

#include <fcntl.h>

namespace awaitlint::rt {
namespace {

constexpr std::size_t chunk_size = 65536;
constexpr mode_t new_file_mode = 0666;

Result<std::string> read_whole(const std::string& path) {
  const detail::UniqueFd fd(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!fd)
    return detail::last_error();
  std::string contents;
  std::array<char, chunk_size> chunk;
  while (const ssize_t count = ::read(fd.get(), chunk.data(), chunk.size())) {
    if (count > 0)
      contents.append(chunk.data(), count);
    else if (errno != EINTR)
      return detail::last_error();
  }
  return contents;
}

Result<void> write_whole(const std::string& path, std::string_view contents) {
  detail::UniqueFd fd(::open(
      path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, new_file_mode));
  if (!fd)
    return detail::last_error();
  while (!contents.empty()) {
    const ssize_t count = ::write(fd.get(), contents.data(), contents.size());
    if (count >= 0)
      contents.remove_prefix(count);
    else if (errno != EINTR)
      return detail::last_error();
  }
  // Some file systems report a failed write only here.
  if (::close(fd.release()) != 0)
    return detail::last_error();
  return {};
}

} // namespace

Task<Result<std::string>> read_file(std::string path) {
  AbortOnDrop call(
      spawn_blocking([path = std::move(path)] { return read_whole(path); }));
  co_return (co_await call).value();
}

Task<Result<void>> write_file(std::string path, std::string contents) {
  AbortOnDrop call(
      spawn_blocking([path = std::move(path), contents = std::move(contents)] {
        return write_whole(path, contents);
      }));
  co_return (co_await call).value();
}

} // namespace awaitlint::rt
