# The installed package: awaitlint::rt, awaitlint::rt-lock-tracking,
# awaitlint::rt-harness and, unless only the runtime was built, the command
# awaitlint::awaitlint.

include(CMakeFindDependencyMacro)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/awaitlintTargets.cmake")

# awaitlint_add_lint_target(NAME [ARGUMENT...])
#
# Adds a target that runs awaitlint, with the arguments, on the build's
# compilation database. Relative paths start from the current source folder.
function(awaitlint_add_lint_target name)
  if(NOT TARGET awaitlint::awaitlint)
    message(FATAL_ERROR "This installation of awaitlint has only the runtime")
  endif()
  if(NOT CMAKE_EXPORT_COMPILE_COMMANDS)
    message(FATAL_ERROR
      "awaitlint needs CMAKE_EXPORT_COMPILE_COMMANDS set before the first target")
  endif()
  add_custom_target(${name}
    COMMAND awaitlint::awaitlint -p "${CMAKE_BINARY_DIR}" ${ARGN}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    USES_TERMINAL
    VERBATIM)
endfunction()
