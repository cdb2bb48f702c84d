foreach(example IN ITEMS gateway line_server producer_consumer)
  add_executable(awaitlint-rt-${example} ${example}.cpp)
  target_link_libraries(awaitlint-rt-${example} PRIVATE
    awaitlint::rt awaitlint-warnings)
  set_target_properties(awaitlint-rt-${example} PROPERTIES OUTPUT_NAME ${example})
endforeach()
