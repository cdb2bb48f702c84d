find_package(GTest REQUIRED)
find_package(Python3 3.11 REQUIRED)

add_executable(awaitlint-rt-tests
  channel_test.cpp
  composition_test.cpp
  fixture.cpp
  footprint_test.cpp
  io_test.cpp
  monitor_test.cpp
  scheduler_test.cpp
  service_test.cpp
  shutdown_test.cpp
  spawn_test.cpp
  stress_test.cpp
  sync_test.cpp
  task_test.cpp
  time_test.cpp)
target_link_libraries(awaitlint-rt-tests PRIVATE
  awaitlint::rt-lock-tracking awaitlint-warnings GTest::gmock_main)
target_precompile_headers(awaitlint-rt-tests PRIVATE fixture.h)

add_test(NAME runtime COMMAND awaitlint-rt-tests --gtest_brief=1)
add_test(NAME runtime-examples
  COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/examples_test.py"
    "$<TARGET_FILE_DIR:awaitlint-rt-line_server>")
add_test(NAME runtime-overload
  COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/gateway_test.py"
    "$<TARGET_FILE:awaitlint-rt-gateway>")
# A lost wake-up shows as a hang.
set_tests_properties(runtime runtime-examples runtime-overload
  PROPERTIES LABELS runtime TIMEOUT 300)

if(NOT AWAITLINT_RT_IS_VARIANT)
  include(Variants.cmake)
endif()
