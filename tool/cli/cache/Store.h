//===--- Store.h - A folder of checked entries ------------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_CACHE_STORE_H
#define AWAITLINT_TOOL_CLI_CACHE_STORE_H

#include "llvm/Support/MemoryBuffer.h"
#include <optional>
#include <string>

namespace awaitlint::cli {

/// A hash of \p Bytes, itself in bytes.
std::string digest(llvm::StringRef Bytes);

/// A key that changes with any of \p Fields, and with their boundaries.
std::string makeKey(llvm::ArrayRef<std::string> Fields);

/// Any number of processes may share the folder, since an entry is replaced in
/// one step. Nothing here fails: what can't be written or read is a miss.
class Store {
public:
  struct Entry {
    std::unique_ptr<llvm::MemoryBuffer> File;
    llvm::StringRef Contents;
  };

  explicit Store(std::string Folder) : Folder(std::move(Folder)) {}

  const std::string &folder() const { return Folder; }

  bool contains(llvm::StringRef Key) const;
  /// The entry as it was saved under \p Key, or nothing.
  std::optional<Entry> load(llvm::StringRef Key) const;
  void save(llvm::StringRef Key, std::string Contents) const;
  /// Removes the entries that were read longest ago, until the rest fit.
  void prune(uint64_t MaxBytes) const;

private:
  std::string pathOf(llvm::StringRef Key) const;

  std::string Folder;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_CACHE_STORE_H
