# awaitlint::rt                the runtime
# awaitlint::rt-lock-tracking  lets the hazard monitor see thread locks
# awaitlint::rt-harness        runs a program under the monitor

find_package(Threads REQUIRED)

function(awaitlint_rt_library name)
  add_library(awaitlint-${name} STATIC ${ARGN})
  add_library(awaitlint::${name} ALIAS awaitlint-${name})
  target_link_libraries(awaitlint-${name} PRIVATE
    $<BUILD_INTERFACE:awaitlint-warnings>)
  set_target_properties(awaitlint-${name} PROPERTIES
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
endfunction()

awaitlint_rt_library(rt
  src/io/buffered_reader.cpp
  src/io/descriptor.cpp
  src/io/file.cpp
  src/io/io_error.cpp
  src/io/memory_network.cpp
  src/io/pipe.cpp
  src/io/reactor.cpp
  src/io/signal.cpp
  src/io/socket_address.cpp
  src/io/tcp.cpp
  src/io/transfer.cpp
  src/monitor/await_chain.cpp
  src/monitor/hazard_log.cpp
  src/monitor/held_locks.cpp
  src/monitor/monitor.cpp
  src/monitor/witness.cpp
  src/scheduler/block_on.cpp
  src/scheduler/blocking_pool.cpp
  src/scheduler/environment.cpp
  src/scheduler/executor.cpp
  src/scheduler/local_set.cpp
  src/scheduler/loop_scheduler.cpp
  src/scheduler/runtime.cpp
  src/scheduler/simulation.cpp
  src/scheduler/task_registry.cpp
  src/scheduler/worker_pool.cpp
  src/service/errors.cpp
  src/service/rate_limit.cpp
  src/service/reservation.cpp
  src/service/retry.cpp
  src/service/trace.cpp
  src/sync/cancellation_token.cpp
  src/sync/channel.cpp
  src/sync/notify.cpp
  src/sync/permit_pool.cpp
  src/sync/semaphore.cpp
  src/sync/waiter.cpp
  src/task/abort_handle.cpp
  src/task/current.cpp
  src/task/errors.cpp
  src/task/frame.cpp
  src/task/operation.cpp
  src/task/operation_set.cpp
  src/task/select.cpp
  src/task/task_core.cpp
  src/time/timer.cpp
  src/time/timer_queue.cpp)
target_compile_features(awaitlint-rt PUBLIC cxx_std_20)
target_include_directories(awaitlint-rt
  PUBLIC
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/checks/model/include>"
  PRIVATE src)
target_link_libraries(awaitlint-rt PUBLIC Threads::Threads)
target_precompile_headers(awaitlint-rt PRIVATE
  <algorithm> <array> <atomic> <chrono> <condition_variable> <coroutine> <deque>
  <functional> <map> <memory> <mutex> <optional> <span> <string> <system_error>
  <thread> <unordered_map> <variant> <vector>)

awaitlint_rt_library(rt-lock-tracking src/monitor/lock_wrappers.cpp)
target_include_directories(awaitlint-rt-lock-tracking PRIVATE src)
target_link_libraries(awaitlint-rt-lock-tracking PUBLIC awaitlint::rt)

# Without the first flag, GNU ld has passed the wrappers by before the runtime
# needs them.
set(wrap_flags -Wl,--undefined=__wrap_pthread_mutex_lock)
foreach(call IN ITEMS
    mutex_lock mutex_trylock mutex_timedlock mutex_clocklock mutex_unlock
    rwlock_rdlock rwlock_tryrdlock rwlock_timedrdlock rwlock_clockrdlock
    rwlock_wrlock rwlock_trywrlock rwlock_timedwrlock rwlock_clockwrlock
    rwlock_unlock)
  list(APPEND wrap_flags -Wl,--wrap=pthread_${call})
endforeach()
target_link_options(awaitlint-rt-lock-tracking INTERFACE ${wrap_flags})

awaitlint_rt_library(rt-harness harness/harness.cpp harness/options.cpp)
target_link_libraries(awaitlint-rt-harness PUBLIC awaitlint::rt-lock-tracking)

# For a program that is built without CMake: c++ main.cpp @lib/rt-harness.rsp
list(JOIN wrap_flags "\n" wrap_lines)
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/lib/rt-harness.rsp" CONTENT
"-std=c++20
\"-I${CMAKE_CURRENT_SOURCE_DIR}/include\"
\"-I${PROJECT_SOURCE_DIR}/checks/model/include\"
${wrap_lines}
\"$<TARGET_FILE:awaitlint-rt-harness>\"
\"$<TARGET_FILE:awaitlint-rt-lock-tracking>\"
\"$<TARGET_FILE:awaitlint-rt>\"
-pthread
")

if(BUILD_TESTING AND PROJECT_IS_TOP_LEVEL)
  add_subdirectory(examples)
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
endif()
