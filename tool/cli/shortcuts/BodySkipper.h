//===--- BodySkipper.h - Leaves out what no check reads ---------*- C++ -*-===//
//
// Of the function bodies in system headers, the checks read those of awaiters,
// of lock() and its helpers, of classes that hold a lock, and of a coroutine
// library that has no model. They also need each body that instantiates a
// template of the user's. The rest is left out:
//
// - The body of a plain function is skipped.
// - A template's is kept as tokens, and parsed if it is ever instantiated.
// - A template is instantiated only if it can lead to one of the user's.
//
// So it is in a library whose model stands for its bodies, however that is
// included. In a folder such as `third_party`, other templates are parsed late.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_TOOL_CLI_SHORTCUTS_BODYSKIPPER_H
#define AWAITLINT_TOOL_CLI_SHORTCUTS_BODYSKIPPER_H

#include "checks/model/Model.h"
#include <memory>

namespace clang {
class ASTConsumer;
class CompilerInstance;
} // namespace clang

namespace awaitlint::cli {

/// A consumer to put before the one that reads the AST.
std::unique_ptr<clang::ASTConsumer>
createBodySkipper(clang::CompilerInstance &Compiler, const Model &Entries,
                  llvm::ArrayRef<std::string> OwnFiles);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_SHORTCUTS_BODYSKIPPER_H
