//===--- Store.cpp - A folder of checked entries --------------------------===//

#include "tool/cli/cache/Store.h"
#include "tool/cli/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace awaitlint::cli {

std::string digest(StringRef Bytes) {
  const XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Bytes));
  return {reinterpret_cast<const char *>(&Hash), sizeof(Hash)};
}

std::string makeKey(ArrayRef<std::string> Fields) {
  std::string Digests;
  for (const std::string &Field : Fields)
    Digests += digest(Field);
  return toHex(digest(Digests), /*LowerCase=*/true);
}

static std::string checksum(StringRef Key, StringRef Contents) {
  return digest(digest(Contents) + Key.str());
}

std::string Store::pathOf(StringRef Key) const {
  // LLVM prunes only the files with its prefix. The number is the format's.
  return Folder + "/llvmcache-1-" + Key.str();
}

bool Store::contains(StringRef Key) const {
  return sys::fs::is_regular_file(pathOf(Key));
}

std::optional<Store::Entry> Store::load(StringRef Key) const {
  if (!contains(Key))
    return std::nullopt;
  auto File = MemoryBuffer::getFile(pathOf(Key), /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return std::nullopt;
  const StringRef Sum = (*File)->getBuffer().take_back(sizeof(XXH128_hash_t));
  const StringRef Contents = (*File)->getBuffer().drop_back(Sum.size());
  if (Sum != checksum(Key, Contents))
    return std::nullopt;
  return Entry{std::move(*File), Contents};
}

void Store::save(StringRef Key, std::string Contents) const {
  Contents += checksum(Key, Contents);
  consumeError(writeFile(pathOf(Key), Contents));
}

void Store::prune(uint64_t MaxBytes) const {
  // To LLVM, a size of 0 means no limit.
  pruneCache(Folder, {.Interval = std::chrono::seconds(0),
                      .Expiration = std::chrono::seconds(0),
                      .MaxSizeBytes = std::max<uint64_t>(MaxBytes, 1)});
}

} // namespace awaitlint::cli
