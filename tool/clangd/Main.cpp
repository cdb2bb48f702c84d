//===--- Main.cpp - clangd with awaitlint's checks ------------------------===//

// Stock clangd can't load plugins. The checks' module registers itself, so
// linking it in is enough.

#include "checks/tidy/AsyncCheck.h"
#include "tool/cli/Installation.h"
#include "clang/Options/OptionUtils.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"
#include <memory>
#include <vector>

// LLVM installs clangd's libraries without their headers.
namespace clang::clangd {

int clangdMain(int Argc, char **Argv);

namespace remote {

/// Stands in for the client of a remote index, which would need gRPC. The real
/// one returns a `SymbolIndex`, and no index after a failure.
std::unique_ptr<char> getClient(llvm::StringRef Address,
                                llvm::StringRef IndexRoot) {
  llvm::errs() << "awaitlint-clangd can't use the remote index at " << Address
               << '\n';
  return nullptr;
}

} // namespace remote
} // namespace clang::clangd

int main(int Argc, char **Argv) {
  // clangd would look for Clang's builtin headers beside this executable. A
  // later flag of the user's wins.
  std::string Resources =
      "--resource-dir=" + clang::GetResourcesPath(awaitlint::cli::findClang());
  std::vector<char *> Arguments(Argv, Argv + Argc + 1);
  Arguments.insert(Arguments.begin() + 1, Resources.data());
  awaitlint::AsyncCheck::IsInEditor = true;
  return clang::clangd::clangdMain(Argc + 1, Arguments.data());
}
