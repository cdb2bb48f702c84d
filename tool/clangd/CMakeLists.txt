# The archives are named by path. Their CMake targets would bring in gRPC, and
# static copies of what clang-cpp already has.
add_executable(awaitlint-clangd Main.cpp)
target_link_libraries(awaitlint-clangd PRIVATE
  awaitlint-checks
  awaitlint-llvm
  awaitlint-warnings
  $<TARGET_FILE:clangdMain>
  $<LINK_LIBRARY:WHOLE_ARCHIVE,$<TARGET_FILE:clangDaemonTweaks>>
  clangDaemon
  clangQuery)
target_compile_definitions(awaitlint-clangd PRIVATE
  AWAITLINT_CLANG_PATH="${LLVM_TOOLS_BINARY_DIR}/clang++")
set_target_properties(awaitlint-clangd PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
