find_package(GTest REQUIRED)

add_executable(awaitlint-checks-tests CoreTest.cpp StateTest.cpp Sample.cpp)
target_link_libraries(awaitlint-checks-tests PRIVATE
  awaitlint-checks awaitlint-warnings clangTidy clang-cpp LLVM GTest::gmock_main)
target_compile_definitions(awaitlint-checks-tests PRIVATE
  AWAITLINT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  AWAITLINT_CLANG_PATH="${LLVM_TOOLS_BINARY_DIR}/clang++")

add_test(NAME checks COMMAND awaitlint-checks-tests --gtest_brief=1)
