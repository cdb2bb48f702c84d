# The archives are named by path. Their CMake targets would bring in gRPC, and
# static copies of what clang-cpp already has.
add_executable(awaitlint-clangd Main.cpp Remarks.cpp)
target_link_libraries(awaitlint-clangd PRIVATE
  awaitlint-checks
  awaitlint-llvm
  awaitlint-warnings
  $<TARGET_FILE:clangdMain>
  $<LINK_LIBRARY:WHOLE_ARCHIVE,$<TARGET_FILE:clangDaemonTweaks>>
  clangDaemon
  clangQuery)
# See Remarks.cpp.
set(to_json _ZN5clang6clangd6toJSONERKNS0_24PublishDiagnosticsParamsE)
target_link_options(awaitlint-clangd PRIVATE "LINKER:--wrap=${to_json}")
target_compile_definitions(awaitlint-clangd PRIVATE
  AWAITLINT_TO_JSON="${to_json}"
  AWAITLINT_CLANG_PATH="${LLVM_TOOLS_BINARY_DIR}/clang++")
set_target_properties(awaitlint-clangd PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
