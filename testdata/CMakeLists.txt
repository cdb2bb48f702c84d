add_executable(awaitlint-fixer support/Inputs/FixerCheck.cpp)
target_link_libraries(awaitlint-fixer PRIVATE
  awaitlint-checks awaitlint-cli awaitlint-warnings)
set_target_properties(awaitlint-fixer PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Debian's lit names its own interpreter, whatever python3 is on the PATH.
find_program(AWAITLINT_LIT NAMES lit llvm-lit
  HINTS "${LLVM_TOOLS_BINARY_DIR}" DOC "LLVM's test runner")

# Without lit the linter still builds, and these tests fail as not run.
set(lit "${AWAITLINT_LIT}" --succinct --verbose --show-unsupported
  "--param=build=${PROJECT_BINARY_DIR}"
  "--param=llvm_bin=${LLVM_TOOLS_BINARY_DIR}")
add_test(NAME lit
  COMMAND ${lit} "--filter-out= :: witness/" "${CMAKE_CURRENT_SOURCE_DIR}")
add_test(NAME witness COMMAND ${lit} "${CMAKE_CURRENT_SOURCE_DIR}/witness")
set_tests_properties(witness PROPERTIES LABELS witness)
