# What `cmake --install` and the Debian package hold. The folders are fixed,
# because the command finds the plugin and the headers relative to itself.

include(CMakePackageConfigHelpers)

foreach(library IN ITEMS rt rt-lock-tracking rt-harness)
  set_target_properties(awaitlint-${library} PROPERTIES EXPORT_NAME ${library})
  install(TARGETS awaitlint-${library} EXPORT awaitlint
    ARCHIVE DESTINATION lib
    INCLUDES DESTINATION include)
endforeach()
install(DIRECTORY checks/model/include/ runtime/include/ DESTINATION include)

if(AWAITLINT_BUILD_LINTER)
  set_target_properties(awaitlint awaitlint-clangd PROPERTIES
    INSTALL_RPATH "$ORIGIN/../lib;${LLVM_LIBRARY_DIR}")
  install(TARGETS awaitlint EXPORT awaitlint RUNTIME DESTINATION bin)
  install(TARGETS awaitlint-clangd awaitlint-tidy
    RUNTIME DESTINATION bin
    LIBRARY DESTINATION lib)
  install(DIRECTORY tool/bazel/ DESTINATION share/awaitlint/bazel
    USE_SOURCE_PERMISSIONS)
endif()
install(DIRECTORY docs/ DESTINATION share/doc/awaitlint)

write_basic_package_version_file(awaitlintConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(EXPORT awaitlint NAMESPACE awaitlint::
  FILE awaitlintTargets.cmake DESTINATION lib/cmake/awaitlint)
install(FILES cmake/awaitlintConfig.cmake
  "${PROJECT_BINARY_DIR}/awaitlintConfigVersion.cmake"
  DESTINATION lib/cmake/awaitlint)

if(AWAITLINT_BUILD_LINTER)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The awaitlint authors")
  set(CPACK_PACKAGE_DESCRIPTION
    "A command, a clang-tidy plugin, a language server and a reference runtime.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # Parsing needs Clang's builtin headers and a standard library's. The scan of
  # the binaries misses libLLVM, which they reach through a link.
  string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
    "libclang-common-${AWAITLINT_LLVM_MAJOR}-dev"
    "libllvm${AWAITLINT_LLVM_MAJOR}"
    "libstdc++-12-dev | libstdc++-dev")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-tidy-${AWAITLINT_LLVM_MAJOR}, git")
  include(CPack)
endif()
