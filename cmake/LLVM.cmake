# awaitlint-llvm: what it takes to compile against LLVM and Clang. It names no
# library, because the plugin takes its symbols from the clang-tidy that loads it.

set(AWAITLINT_LLVM_MAJOR 22)

# LLVM's package runs C compile checks.
enable_language(C)

find_package(Clang ${AWAITLINT_LLVM_MAJOR}.1 CONFIG QUIET
  HINTS "/usr/lib/llvm-${AWAITLINT_LLVM_MAJOR}")
if(NOT Clang_FOUND)
  list(REMOVE_DUPLICATES Clang_CONSIDERED_VERSIONS)
  list(JOIN Clang_CONSIDERED_VERSIONS ", " found)
  if(NOT found)
    set(found none)
  endif()
  # The leading space keeps CMake from wrapping the line.
  message(FATAL_ERROR
    " awaitlint needs the development files of LLVM and Clang "
    "${AWAITLINT_LLVM_MAJOR} (found: ${found}); "
    "run ./dev build, or name their prefix in CMAKE_PREFIX_PATH")
endif()
message(STATUS "Found Clang ${LLVM_PACKAGE_VERSION}: ${CLANG_INSTALL_PREFIX}")

separate_arguments(llvm_definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")

add_library(awaitlint-llvm INTERFACE)
target_include_directories(awaitlint-llvm SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
target_include_directories(awaitlint-llvm INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(awaitlint-llvm INTERFACE ${llvm_definitions})
target_compile_options(awaitlint-llvm INTERFACE
  -fno-exceptions
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)
