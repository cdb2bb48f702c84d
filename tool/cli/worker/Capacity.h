//===--- Capacity.h - How many workers the machine can bear -----*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_WORKER_CAPACITY_H
#define AWAITLINT_TOOL_CLI_WORKER_CAPACITY_H

#include "llvm/Support/VirtualFileSystem.h"

namespace awaitlint::cli {

/// At most \p Cores, and no more than the free memory and the limits of the
/// control group allow, as the kernel's files on \p Disk give them. At least 1.
unsigned countAffordableWorkers(unsigned Cores, llvm::vfs::FileSystem &Disk);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_WORKER_CAPACITY_H
