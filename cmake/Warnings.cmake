# awaitlint-warnings: the warnings that all of the project's own code is held to.

add_library(awaitlint-warnings INTERFACE)
target_compile_options(awaitlint-warnings INTERFACE
  -Wall
  -Wextra
  -Wpedantic
  -Wcast-qual
  -Wimplicit-fallthrough
  -Wnon-virtual-dtor
  -Wsuggest-override
  # As in LLVM: an override keeps the names of the parameters that it ignores.
  -Wno-unused-parameter
  # Facts, events and the like name only the fields that matter.
  -Wno-missing-field-initializers
  $<$<BOOL:${AWAITLINT_WERROR}>:-Werror>)
