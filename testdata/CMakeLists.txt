add_executable(awaitlint-fixer support/Inputs/FixerCheck.cpp)
target_link_libraries(awaitlint-fixer PRIVATE
  awaitlint-checks awaitlint-cli awaitlint-warnings)
set_target_properties(awaitlint-fixer PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Debian's lit names its own interpreter, whatever python3 is on the PATH.
find_program(AWAITLINT_LIT NAMES lit llvm-lit
  HINTS "${LLVM_TOOLS_BINARY_DIR}" DOC "LLVM's test runner")

# Without lit the linter still builds, and this test fails as not run.
add_test(NAME lit
  COMMAND "${AWAITLINT_LIT}" --succinct --verbose --show-unsupported
    "--param=build=${PROJECT_BINARY_DIR}"
    "--param=llvm_bin=${LLVM_TOOLS_BINARY_DIR}"
    "${CMAKE_CURRENT_SOURCE_DIR}")
