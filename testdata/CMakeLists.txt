# Debian's lit names its own interpreter, whatever python3 is on the PATH.
find_program(AWAITLINT_LIT NAMES lit llvm-lit
  HINTS "${LLVM_TOOLS_BINARY_DIR}" DOC "LLVM's test runner")

# Without lit the linter still builds, and this test fails as not run.
add_test(NAME lit
  COMMAND "${AWAITLINT_LIT}" --succinct --verbose --show-unsupported
    "--param=build=${PROJECT_BINARY_DIR}"
    "--param=llvm_bin=${LLVM_TOOLS_BINARY_DIR}"
    "${CMAKE_CURRENT_SOURCE_DIR}")
