# The plugin is the checks alone: their module registers itself when clang-tidy
# loads it, and takes every LLVM symbol from that process.
add_library(awaitlint-tidy MODULE)
target_link_libraries(awaitlint-tidy PRIVATE awaitlint-checks)
set_target_properties(awaitlint-tidy PROPERTIES
  PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

add_subdirectory(cli)
add_subdirectory(clangd)
