//===--- Capacity.cpp - How many workers the machine can bear -------------===//

#include "tool/cli/worker/Capacity.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace awaitlint::cli {

/// Most sources of a large project take less. One that takes more than its
/// share, and is killed for it, is tried again alone.
static constexpr uint64_t BytesPerWorker = uint64_t{1} << 30;

static std::string readText(vfs::FileSystem &Disk, const Twine &Path) {
  const auto File = Disk.getBufferForFile(Path);
  return File ? (*File)->getBuffer().str() : "";
}

/// The number that follows \p Key at the start of a line. The kernel writes
/// `max` or -1 for no limit.
static std::optional<uint64_t> findNumber(StringRef Text, StringRef Key = "") {
  for (StringRef Line : split(Text, '\n'))
    if (uint64_t Number = 0;
        Line.consume_front(Key) && to_integer(getToken(Line).first, Number, 10))
      return Number;
  return std::nullopt;
}

/// The folders of this process's group and of those above it, in both versions
/// of control groups.
static std::vector<std::string> listGroups(vfs::FileSystem &Disk) {
  std::vector<std::string> Folders;
  const std::string Memberships = readText(Disk, "/proc/self/cgroup");
  for (const StringRef Line : split(Memberships, '\n')) {
    const auto [Controllers, Own] = Line.split(':').second.split(':');
    for (StringRef Group = Own; !Group.empty();
         Group = sys::path::parent_path(Group))
      Folders.push_back(("/sys/fs/cgroup/" + Controllers + Group + "/").str());
  }
  return Folders;
}

unsigned countAffordableWorkers(unsigned Cores, vfs::FileSystem &Disk) {
  uint64_t Count = Cores;
  if (const auto Kilobytes =
          findNumber(readText(Disk, "/proc/meminfo"), "MemAvailable:"))
    Count = std::min(Count, *Kilobytes * 1024 / BytesPerWorker);

  for (const std::string &Folder : listGroups(Disk)) {
    const auto Read = [&](StringRef Name) {
      return readText(Disk, Folder + Name);
    };
    // The rest of what the group uses is mostly cache, which gives way.
    const std::string Usage = Read("memory.stat");
    const uint64_t Used =
        findNumber(Usage, "anon ")
            .value_or(findNumber(Usage, "total_rss ").value_or(0));
    if (const auto Limit =
            findNumber(Read("memory.max") + Read("memory.limit_in_bytes")))
      Count =
          std::min(Count, (*Limit - std::min(*Limit, Used)) / BytesPerWorker);

    const std::string Share = Read("cpu.max");
    const auto Quota = findNumber(Share + Read("cpu.cfs_quota_us"));
    const auto Period = findNumber(StringRef(Share).split(' ').second.str() +
                                   Read("cpu.cfs_period_us"));
    if (Quota && Period)
      Count = std::min(Count, divideCeil(*Quota, *Period));
  }
  return std::max<unsigned>(Count, 1);
}

} // namespace awaitlint::cli
