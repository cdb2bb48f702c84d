# Tests that each build the runtime another way, in a folder of their own, and
# run its tests there. Separate builds keep them out of compile_commands.json.
# None is optimised, so no tail call hides the depth of a chain of awaits.

function(awaitlint_rt_variant name compiler flags)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  # A launcher is a list, which a test's command line would split.
  file(CONFIGURE OUTPUT "${folder}.cmake" @ONLY CONTENT [[
set(CMAKE_CXX_COMPILER_LAUNCHER "@CMAKE_CXX_COMPILER_LAUNCHER@" CACHE STRING "")
]])
  add_test(NAME runtime-${name}
    COMMAND "${CMAKE_CTEST_COMMAND}"
      --build-and-test "${PROJECT_SOURCE_DIR}" "${folder}"
      --build-generator "${CMAKE_GENERATOR}"
      --build-noclean
      --build-options -C "${folder}.cmake"
        -DAWAITLINT_BUILD_LINTER=OFF
        -DAWAITLINT_RT_IS_VARIANT=ON
        "-DAWAITLINT_WERROR=${AWAITLINT_WERROR}"
        -DCMAKE_BUILD_TYPE=None
        "-DCMAKE_CXX_COMPILER=${compiler}"
        "-DCMAKE_CXX_FLAGS=${flags} -D_GLIBCXX_ASSERTIONS"
      --test-command "${CMAKE_CTEST_COMMAND}" --output-on-failure --no-tests=error)
  set_tests_properties(runtime-${name} PROPERTIES
    LABELS "runtime;only-all" TIMEOUT 1800)
endfunction()

set(sanitized "${CMAKE_CXX_FLAGS} -g1 -fno-sanitize-recover=all")
awaitlint_rt_variant(tsan "${CMAKE_CXX_COMPILER}" "${sanitized} -fsanitize=thread")
awaitlint_rt_variant(asan "${CMAKE_CXX_COMPILER}" "${sanitized} -fsanitize=address,undefined")
awaitlint_rt_variant(gcc g++-12 "")
