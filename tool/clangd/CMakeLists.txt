# The archives are named by path. Their CMake targets would bring in gRPC, and
# static copies of what clang-cpp already has.
add_executable(awaitlint-clangd Commands.cpp Diagnostics.cpp Main.cpp)
target_link_libraries(awaitlint-clangd PRIVATE
  awaitlint-checks
  awaitlint-project
  awaitlint-warnings
  $<TARGET_FILE:clangdMain>
  $<LINK_LIBRARY:WHOLE_ARCHIVE,$<TARGET_FILE:clangDaemonTweaks>>
  clangDaemon
  clangQuery)
# See Commands.cpp and Diagnostics.cpp.
string(CONCAT infer _ZN5clang7tooling27inferMissingCompileCommandsE
  St10unique_ptrINS0_19CompilationDatabaseESt14default_deleteIS2_EE)
set(to_json _ZN5clang6clangd6toJSONERKNS0_24PublishDiagnosticsParamsE)
target_link_options(awaitlint-clangd PRIVATE
  "LINKER:--wrap=${infer},--wrap=${to_json}")
target_compile_definitions(awaitlint-clangd PRIVATE
  AWAITLINT_INFER="${infer}"
  AWAITLINT_TO_JSON="${to_json}")
# Its links lead to the manual, as they do when it is installed.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/doc")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/docs"
  "${PROJECT_BINARY_DIR}/share/doc/awaitlint" SYMBOLIC)
set_target_properties(awaitlint-clangd PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
