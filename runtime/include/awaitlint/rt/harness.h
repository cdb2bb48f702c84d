// Runs a program under the hazard monitor, as its command line says.
//
// Link `awaitlint::rt-harness`. docs/runtime.md lists the options.

#ifndef AWAITLINT_RT_HARNESS_H
#define AWAITLINT_RT_HARNESS_H

#include <awaitlint/rt/pipe.h>
#include <awaitlint/rt/task.h>

#include <cstddef>

namespace awaitlint::rt::harness {

/// Runs `async_main` once for each seed, and prints the monitor's records after
/// each run. Returns the exit status for `main`.
AWAITLINT_BLOCKS()
int run(int argc, char** argv, Task<void> (*async_main)());

/// The value of `--size`: how much input the program should feed itself.
std::size_t input_size() noexcept;

/// A stream over the `--transport`.
AWAITLINT_OPERATION(grade: stateless)
Task<Pipe> open_stream();

} // namespace awaitlint::rt::harness

#endif // AWAITLINT_RT_HARNESS_H
