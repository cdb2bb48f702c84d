cmake_minimum_required(VERSION 3.25)
project(awaitlint
  VERSION 0.1.0
  DESCRIPTION "A linter for C++20 coroutine code"
  LANGUAGES CXX)

option(AWAITLINT_BUILD_LINTER "Build the linter, which needs LLVM and Clang"
  ${PROJECT_IS_TOP_LEVEL})
option(AWAITLINT_WERROR "Treat compiler warnings as errors" OFF)
option(AWAITLINT_ASSERTIONS "Check the invariants of the analysis in any type of build" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  option(BUILD_TESTING "Build the tests" ON)
  enable_testing()
endif()

include(cmake/Warnings.cmake)

add_subdirectory(runtime)

if(AWAITLINT_BUILD_LINTER)
  include(cmake/LLVM.cmake)
  include(cmake/StageHeaders.cmake)
  add_subdirectory(checks)
  add_subdirectory(tool)
  if(BUILD_TESTING AND PROJECT_IS_TOP_LEVEL)
    add_subdirectory(testdata)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()
