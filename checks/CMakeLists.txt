# awaitlint-checks: all the analysis. It is an object library so that every
# front end keeps the module, which nothing refers to and which registers itself.

file(GLOB models CONFIGURE_DEPENDS model/libraries/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${models})
set(builtin_models "")
foreach(model IN LISTS models)
  cmake_path(GET model FILENAME name)
  file(READ "${model}" text)
  string(APPEND builtin_models "{\"${name}\", R\"yaml(${text})yaml\"},\n")
endforeach()
file(CONFIGURE OUTPUT BuiltinModels.inc CONTENT "@builtin_models@" @ONLY)

# So that a new check needs only its row in Rules.h.
file(GLOB_RECURSE rules CONFIGURE_DEPENDS rules/*.cpp)
add_library(awaitlint-checks OBJECT
  core/Action.cpp
  core/Attribution.cpp
  core/Bindings.cpp
  core/CallPath.cpp
  core/ClassIndex.cpp
  core/Concurrency.cpp
  core/Control.cpp
  core/Core.cpp
  core/Evaluate.cpp
  core/Flow.cpp
  core/Flows.cpp
  core/Footprint.cpp
  core/Frontier.cpp
  core/Handshakes.cpp
  core/History.cpp
  core/LocksTaken.cpp
  core/Memory.cpp
  core/Occurrences.cpp
  core/Origins.cpp
  core/Outcome.cpp
  core/Range.cpp
  core/Scalars.cpp
  core/Signals.cpp
  core/Solver.cpp
  core/Sources.cpp
  core/Walk.cpp
  core/resolve/Awaits.cpp
  core/resolve/Calls.cpp
  core/resolve/Combinators.cpp
  core/resolve/FlowWriter.cpp
  core/resolve/Invoke.cpp
  core/resolve/Lifetimes.cpp
  core/resolve/Operands.cpp
  core/resolve/Resolve.cpp
  core/resolve/Tasks.cpp
  core/resolve/Values.cpp
  fixes/Awaits.cpp
  fixes/Closures.cpp
  fixes/Copies.cpp
  fixes/Guards.cpp
  fixes/Patch.cpp
  fixes/Rewrites.cpp
  fixes/Snippets.cpp
  fixes/Timeouts.cpp
  fixes/WrittenBody.cpp
  graph/CallSite.cpp
  graph/Function.cpp
  graph/Place.cpp
  graph/Trail.cpp
  lowering/GraphBuilder.cpp
  lowering/KnownTypes.cpp
  lowering/LowerAwait.cpp
  lowering/LowerCall.cpp
  lowering/LowerClass.cpp
  lowering/LowerCondition.cpp
  lowering/LowerConstruct.cpp
  lowering/LowerExpr.cpp
  lowering/LowerLock.cpp
  lowering/LowerLoop.cpp
  lowering/LowerOperator.cpp
  lowering/LowerRole.cpp
  lowering/LowerStmt.cpp
  lowering/Lowering.cpp
  lowering/Program.cpp
  lowering/Routine.cpp
  lowering/Thunks.cpp
  model/Classes.cpp
  model/Classifier.cpp
  model/DeclLookup.cpp
  model/Model.cpp
  model/ModelFile.cpp
  model/Ownership.cpp
  model/Unlisted.cpp
  model/Verification.cpp
  model/inference/Closers.cpp
  model/inference/HandleUse.cpp
  model/inference/Inference.cpp
  model/inference/Locks.cpp
  model/inference/Streams.cpp
  model/inference/TaskFunctions.cpp
  model/inference/Tasks.cpp
  model/inference/Tokens.cpp
  project/Analysis.cpp
  project/Bundle.cpp
  project/Coverage.cpp
  project/Export.cpp
  project/Library.cpp
  project/Linker.cpp
  project/Mentions.cpp
  project/Roots.cpp
  project/Solution.cpp
  project/SourceEntries.cpp
  ${rules}
  tidy/AsyncCheck.cpp
  tidy/AsyncModule.cpp
  tidy/FixIts.cpp
  tidy/Settings.cpp)
set_target_properties(awaitlint-checks PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(awaitlint-checks PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_options(awaitlint-checks PRIVATE $<$<BOOL:${AWAITLINT_ASSERTIONS}>:-UNDEBUG>)
target_link_libraries(awaitlint-checks
  PUBLIC awaitlint-llvm
  PRIVATE awaitlint-warnings)
target_precompile_headers(awaitlint-checks PRIVATE
  <clang/AST/ASTContext.h>
  <clang/AST/DeclTemplate.h>
  <clang/AST/ExprCXX.h>
  <clang/AST/StmtCXX.h>
  <clang-tidy/ClangTidyCheck.h>
  <llvm/Support/FormatVariadic.h>
  <map>
  <set>)

if(BUILD_TESTING AND PROJECT_IS_TOP_LEVEL)
  add_subdirectory(tests)
endif()
