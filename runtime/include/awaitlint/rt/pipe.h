// A one-way stream of bytes within the process.

#ifndef AWAITLINT_RT_PIPE_H
#define AWAITLINT_RT_PIPE_H

#include <awaitlint/rt/reader.h>
#include <awaitlint/rt/writer.h>

#include <cstddef>
#include <utility>

namespace awaitlint::rt {

using Pipe = std::pair<Reader, Writer>;

/// A pipe of the kernel's, or a `memory_pipe` in a simulation. Call it from a
/// task.
Result<Pipe> pipe();

/// A pipe that holds `capacity` bytes, and needs no reactor. In a simulation
/// the seed cuts its reads and writes short. Throws UsageError for zero.
Pipe memory_pipe(std::size_t capacity);

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_PIPE_H
