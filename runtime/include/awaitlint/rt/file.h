// Whole-file I/O on the blocking pool.

#ifndef AWAITLINT_RT_FILE_H
#define AWAITLINT_RT_FILE_H

#include <awaitlint/rt/result.h>
#include <awaitlint/rt/task.h>

#include <string>

namespace awaitlint::rt {

/// Cancel safety: safe; a read that has started runs on, and is dropped.
AWAITLINT_OPERATION(grade: stateless)
Task<Result<std::string>> read_file(std::string path);

/// Creates or replaces the file.
///
/// Cancel safety: no part is lost; the write never starts, or runs to its end.
AWAITLINT_OPERATION(grade: stateless)
Task<Result<void>> write_file(std::string path, std::string contents);

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_FILE_H
