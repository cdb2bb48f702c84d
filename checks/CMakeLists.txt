add_library(awaitlint-checks OBJECT /tmp/standin/M.cpp /tmp/standin/Model.cpp)
set_target_properties(awaitlint-checks PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(awaitlint-checks PRIVATE -O0)
target_link_libraries(awaitlint-checks PUBLIC awaitlint-llvm PRIVATE awaitlint-warnings)
