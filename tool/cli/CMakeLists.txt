add_executable(awaitlint
  CheckSelection.cpp
  CompileCommands.cpp
  Configuration.cpp
  Job.cpp
  Lint.cpp
  Main.cpp
  Report.cpp
  TextOutput.cpp
  Workers.cpp)
target_link_libraries(awaitlint PRIVATE
  awaitlint-checks awaitlint-llvm awaitlint-warnings clangTidy clang-cpp LLVM)
target_compile_definitions(awaitlint PRIVATE
  AWAITLINT_CLANG_PATH="${LLVM_TOOLS_BINARY_DIR}/clang++"
  AWAITLINT_VERSION="${PROJECT_VERSION}")
set_target_properties(awaitlint PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_dependencies(awaitlint awaitlint-headers)
