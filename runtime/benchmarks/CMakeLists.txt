find_package(benchmark QUIET)
find_package(Boost 1.81 CONFIG QUIET)
if(NOT benchmark_FOUND OR NOT Boost_FOUND)
  message(STATUS "No runtime benchmark: it needs Google Benchmark and Boost 1.81")
  return()
endif()

add_executable(awaitlint-rt-benchmark EXCLUDE_FROM_ALL asio.cpp main.cpp rt.cpp)
target_link_libraries(awaitlint-rt-benchmark PRIVATE
  awaitlint::rt awaitlint-warnings benchmark::benchmark Boost::headers)
