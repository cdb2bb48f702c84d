//===--- Installation.cpp - Where awaitlint and Clang are -----------------===//

#include "tool/cli/Installation.h"
#include "clang/Options/OptionUtils.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace awaitlint::cli {

std::string findOwnExecutable() {
  return sys::fs::getMainExecutable("awaitlint",
                                    reinterpret_cast<void *>(findPrefix));
}

std::string findPrefix() {
  return sys::path::parent_path(sys::path::parent_path(findOwnExecutable()))
      .str();
}

const std::string &findClang() {
  static const std::string Found = [] {
    const std::string Own = findPrefix() + "/bin/clang++";
    return sys::fs::exists(clang::GetResourcesPath(Own) + "/include/stddef.h")
               ? Own
               : AWAITLINT_CLANG_PATH;
  }();
  return Found;
}

} // namespace awaitlint::cli
