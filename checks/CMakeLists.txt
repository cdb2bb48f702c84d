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

add_library(awaitlint-checks OBJECT
  model/Classifier.cpp
  model/DeclLookup.cpp
  model/Model.cpp
  model/ModelFile.cpp
  model/Ownership.cpp
  model/Verification.cpp

  flow/Analysis.cpp
  flow/Roots.cpp
  flow/graph/Event.cpp
  flow/graph/Function.cpp
  flow/graph/Place.cpp
  flow/linking/Bundle.cpp
  flow/linking/Linker.cpp
  flow/linking/Survey.cpp
  flow/lowering/GraphBuilder.cpp
  flow/lowering/KnownTypes.cpp
  flow/lowering/LowerAwait.cpp
  flow/lowering/LowerCall.cpp
  flow/lowering/LowerClass.cpp
  flow/lowering/LowerCondition.cpp
  flow/lowering/LowerConstruct.cpp
  flow/lowering/LowerExpr.cpp
  flow/lowering/LowerLock.cpp
  flow/lowering/LowerLoop.cpp
  flow/lowering/LowerOperator.cpp
  flow/lowering/LowerRole.cpp
  flow/lowering/LowerStmt.cpp
  flow/lowering/Lowering.cpp
  flow/lowering/Program.cpp
  flow/lowering/Routine.cpp
  flow/dataflow/Accesses.cpp
  flow/dataflow/Alternatives.cpp
  flow/dataflow/Attribution.cpp
  flow/dataflow/Awaits.cpp
  flow/dataflow/Blocking.cpp
  flow/dataflow/Borrows.cpp
  flow/dataflow/CallContext.cpp
  flow/dataflow/Calls.cpp
  flow/dataflow/Combinators.cpp
  flow/dataflow/Interpreter.cpp
  flow/dataflow/Lifetimes.cpp
  flow/dataflow/Locks.cpp
  flow/dataflow/Losers.cpp
  flow/dataflow/OpaqueCalls.cpp
  flow/dataflow/Operands.cpp
  flow/dataflow/Operations.cpp
  flow/dataflow/Range.cpp
  flow/dataflow/Services.cpp
  flow/dataflow/Solver.cpp
  flow/dataflow/SpawnLoops.cpp
  flow/dataflow/Spawns.cpp
  flow/dataflow/State.cpp
  flow/dataflow/Summary.cpp
  flow/dataflow/Tasks.cpp
  flow/dataflow/Thinning.cpp
  flow/dataflow/Trail.cpp
  flow/dataflow/UnusedTasks.cpp
  flow/dataflow/Values.cpp

  rules/AsyncCheck.cpp
  rules/AsyncModule.cpp
  rules/AwaitAfterCompletion.cpp
  rules/BlockingCall.cpp
  rules/CallWithoutReady.cpp
  rules/CancelUnsafeSelect.cpp
  rules/DanglingBorrow.cpp
  rules/DiscardedTask.cpp
  rules/Finding.cpp
  rules/Futurelock.cpp
  rules/LockAcrossAwait.cpp
  rules/Settings.cpp
  rules/ThreadLocalAcrossAwait.cpp
  rules/TimeoutDropsHandle.cpp
  rules/UnboundedSpawn.cpp)
set_target_properties(awaitlint-checks PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(awaitlint-checks PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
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
