find_package(GTest REQUIRED)

add_executable(awaitlint-cli-tests CapacityTest.cpp ../worker/Capacity.cpp)
target_link_libraries(awaitlint-cli-tests PRIVATE
  awaitlint-llvm awaitlint-warnings LLVM GTest::gtest_main)

add_test(NAME cli COMMAND awaitlint-cli-tests --gtest_brief=1)
