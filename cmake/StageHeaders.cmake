# awaitlint-headers: copies the public headers to include/ in the build folder,
# where the command line looks for them, as it would beside an installed bin/.

block()
  set(staged_headers)
  foreach(folder IN ITEMS checks/model/include runtime/include)
    set(source "${PROJECT_SOURCE_DIR}/${folder}")
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${source}"
      "${source}/*.h" "${source}/*.hpp")
    foreach(header IN LISTS headers)
      set(staged "${PROJECT_BINARY_DIR}/include/${header}")
      add_custom_command(OUTPUT "${staged}"
        COMMAND "${CMAKE_COMMAND}" -E copy "${source}/${header}" "${staged}"
        DEPENDS "${source}/${header}"
        COMMENT "Staging ${header}"
        VERBATIM)
      list(APPEND staged_headers "${staged}")
    endforeach()
  endforeach()
  add_custom_target(awaitlint-headers ALL DEPENDS ${staged_headers})
endblock()
