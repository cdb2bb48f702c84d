# `awaitlint explain` and the rules of a SARIF report print the manual's pages.
block()
  file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/checks/*.md")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
  set(entries "")
  foreach(page IN LISTS pages)
    cmake_path(GET page STEM check)
    file(READ "${page}" text)
    string(APPEND entries "CHECK_PAGE(\"${check}\", R\"page(${text})page\")\n")
  endforeach()
  file(CONFIGURE OUTPUT CheckPages.inc CONTENT "@entries@" @ONLY)
endblock()

# The template of `--format=html`, with its style and its script in it.
block()
  set(page "${CMAKE_CURRENT_SOURCE_DIR}/output/page/report")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
    "${page}.css" "${page}.html" "${page}.js")
  file(READ "${page}.css" style)
  file(READ "${page}.html" markup)
  file(READ "${page}.js" script)
  string(CONFIGURE "${markup}" markup @ONLY)
  file(CONFIGURE OUTPUT ReportPage.inc CONTENT "R\"page(@markup@)page\"\n" @ONLY)
endblock()

# What the language server needs too, to read a project as the command does.
add_library(awaitlint-project OBJECT
  Files.cpp
  Installation.cpp
  project/BuildCommand.cpp
  project/Database.cpp
  project/FileKinds.cpp
  project/Unity.cpp)
target_link_libraries(awaitlint-project
  PUBLIC awaitlint-llvm
  PRIVATE awaitlint-warnings)
target_compile_definitions(awaitlint-project PRIVATE
  AWAITLINT_CLANG_PATH="${LLVM_TOOLS_BINARY_DIR}/clang++")

# A library, so that the tests can link the command with a check of their own.
add_library(awaitlint-cli OBJECT
  CheckPages.cpp
  Fixing.cpp
  Gate.cpp
  Init.cpp
  Ledger.cpp
  Linking.cpp
  Main.cpp
  Omissions.cpp
  Options.cpp
  OutputFiles.cpp
  ProjectRun.cpp
  Runner.cpp
  cache/Inputs.cpp
  cache/Relocation.cpp
  cache/ResultCache.cpp
  cache/Store.cpp
  output/Coverage.cpp
  output/Excerpts.cpp
  output/GitHub.cpp
  output/GitLab.cpp
  output/Html.cpp
  output/Json.cpp
  output/ProgressLine.cpp
  output/Sarif.cpp
  output/Summary.cpp
  output/Text.cpp
  project/CheckSelection.cpp
  project/Checkout.cpp
  project/Configuration.cpp
  project/ConfigurationFile.cpp
  project/Exclusions.cpp
  project/Planner.cpp
  project/Project.cpp
  project/Selection.cpp
  report/Baseline.cpp
  report/Change.cpp
  report/Fixes.cpp
  report/Git.cpp
  report/Nolint.cpp
  report/Report.cpp
  report/Suppressions.cpp
  shards/Merge.cpp
  shards/Part.cpp
  shards/Shard.cpp
  shortcuts/BodySkipper.cpp
  shortcuts/Directives.cpp
  shortcuts/IncludeGraph.cpp
  shortcuts/IncludeScanner.cpp
  shortcuts/Preamble.cpp
  shortcuts/PreambleAudit.cpp
  shortcuts/Reach.cpp
  shortcuts/Schedule.cpp
  shortcuts/Sharing.cpp
  shortcuts/UsedClasses.cpp
  worker/Capacity.cpp
  worker/Collector.cpp
  worker/CompilerSetup.cpp
  worker/FindingBuilder.cpp
  worker/Identity.cpp
  worker/Job.cpp
  worker/Lint.cpp
  worker/Precompile.cpp
  worker/ReadFiles.cpp
  worker/Session.cpp
  worker/Solve.cpp
  worker/Workers.cpp)
target_link_libraries(awaitlint-cli
  PUBLIC awaitlint-llvm clangTidy clang-cpp LLVM
  PRIVATE awaitlint-warnings)
target_include_directories(awaitlint-cli PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(awaitlint-cli PRIVATE
  AWAITLINT_VERSION="${PROJECT_VERSION}")
# A part is merged only by the build that wrote it.
target_link_options(awaitlint-cli PUBLIC LINKER:--build-id)
target_precompile_headers(awaitlint-cli PRIVATE
  <clang-tidy/ClangTidyOptions.h>
  <llvm/ADT/StringExtras.h>
  <llvm/Support/FileSystem.h>
  <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>
  <map>
  <set>)

add_executable(awaitlint)
target_link_libraries(awaitlint PRIVATE awaitlint-checks awaitlint-cli awaitlint-project)
set_target_properties(awaitlint PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_dependencies(awaitlint awaitlint-headers)

# Bazel finds its rules beside the command, also in the build folder.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/awaitlint")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/tool/bazel"
  "${PROJECT_BINARY_DIR}/share/awaitlint/bazel" SYMBOLIC)

if(BUILD_TESTING AND PROJECT_IS_TOP_LEVEL)
  add_subdirectory(tests)
endif()
