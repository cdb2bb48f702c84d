//===--- Overlay.h - Files that exist only in memory ------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_OVERLAY_H
#define AWAITLINT_TOOL_CLI_OVERLAY_H

#include "llvm/Support/VirtualFileSystem.h"

namespace awaitlint::cli {

using FileSystemPtr = llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

/// \p Disk with more files. Their contents must outlive it, and end in a null.
inline FileSystemPtr overlay(FileSystemPtr Disk,
                             llvm::ArrayRef<llvm::MemoryBufferRef> Files) {
  auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  auto Both =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(std::move(Disk));
  Both->pushOverlay(Memory);
  for (const llvm::MemoryBufferRef &File : Files)
    Memory->addFileNoOwn(File.getBufferIdentifier(), /*ModificationTime=*/0,
                         File);
  return Both;
}

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_OVERLAY_H
