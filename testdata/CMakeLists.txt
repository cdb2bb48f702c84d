add_executable(awaitlint-fixer support/Inputs/FixerCheck.cpp)
target_link_libraries(awaitlint-fixer PRIVATE
  awaitlint-checks awaitlint-cli awaitlint-project awaitlint-warnings)
set_target_properties(awaitlint-fixer PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Debian's lit names its own interpreter, whatever python3 is on the PATH.
find_program(AWAITLINT_LIT NAMES lit llvm-lit
  HINTS "${LLVM_TOOLS_BINARY_DIR}" DOC "LLVM's test runner")

# Every witness starts with the same header. The sanitizer and the linter each
# need their own form of it.
function(awaitlint_precompile_witnesses name)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${name}.pch")
  set(flags "${PROJECT_BINARY_DIR}/lib/rt-harness.rsp")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${LLVM_TOOLS_BINARY_DIR}/clang++" "@${flags}" ${ARGN}
      -Qunused-arguments -fpch-instantiate-templates -MD -MF "${output}.d"
      -c -xc++-header "${CMAKE_CURRENT_SOURCE_DIR}/witness/Inputs/program.h"
      -o "${output}"
    DEPENDS "${flags}" awaitlint-rt-harness
    DEPFILE "${output}.d"
    VERBATIM)
  add_custom_target(awaitlint-${name}-pch ALL DEPENDS "${output}")
endfunction()
awaitlint_precompile_witnesses(witness)
awaitlint_precompile_witnesses(witness-asan -fsanitize=address)
awaitlint_precompile_witnesses(witness-lint -D__clang_analyzer__
  -isystem "${PROJECT_SOURCE_DIR}/runtime/include")

# Without lit the linter still builds, and these tests fail as not run.
set(lit "${AWAITLINT_LIT}" --succinct --verbose --show-unsupported
  "--param=build=${PROJECT_BINARY_DIR}"
  "--param=llvm_bin=${LLVM_TOOLS_BINARY_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
add_test(NAME lit-quick COMMAND ${lit} --param=quick=1)
add_test(NAME lit-all COMMAND ${lit})
set_tests_properties(lit-quick PROPERTIES LABELS only-quick)
set_tests_properties(lit-all PROPERTIES LABELS only-all TIMEOUT 2400)
