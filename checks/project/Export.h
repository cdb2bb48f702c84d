//===--- Export.h - Gathers the bundle of a file ----------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_PROJECT_EXPORT_H
#define AWAITLINT_CHECKS_PROJECT_EXPORT_H

#include "checks/project/Bundle.h"

namespace awaitlint {

class Program;
struct UserFunctions;

/// Lowers the roots of a file and the functions that others can call, with all
/// that they lead to. The outline is left to the caller.
Bundle exportFunctions(Program &Functions, const UserFunctions &Own,
                       SourceEntries &Sources);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_PROJECT_EXPORT_H
