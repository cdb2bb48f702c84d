//===--- Installation.h - Where awaitlint and Clang are ---------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_INSTALLATION_H
#define AWAITLINT_TOOL_CLI_INSTALLATION_H

#include <string>

namespace awaitlint::cli {

std::string findOwnExecutable();

/// The folder that holds awaitlint's bin/, include/, lib/ and share/.
std::string findPrefix();

/// The `clang++` of that folder if it has Clang's builtin headers, and else the
/// one that awaitlint was built with. It is never run, and need not exist.
const std::string &findClang();

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_INSTALLATION_H
