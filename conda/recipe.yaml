# The conda package, for rattler-build. `./dev package` runs it.
context:
  llvm: "22"

package:
  name: awaitlint
  version: 0.1.0

source:
  path: ..

build:
  script:
    - >-
      cmake -B "$SRC_DIR/build" -G Ninja -DBUILD_TESTING=OFF
      -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++
      -DCMAKE_{EXE,MODULE}_LINKER_FLAGS=-fuse-ld=lld
      -DCMAKE_PREFIX_PATH="$PREFIX" -DCMAKE_INSTALL_PREFIX="$PREFIX"
    - cmake --build "$SRC_DIR/build" --parallel "$CPU_COUNT"
    - cmake --install "$SRC_DIR/build" --strip

requirements:
  build:
    - clangxx ${{ llvm }}.*
    - cmake
    - libstdcxx-devel_linux-64 14.*
    - lld ${{ llvm }}.*
    - ninja
  host:
    - clangdev ${{ llvm }}.*
    - libxml2-devel
    - zlib
    - zstd
  run:
    # Parsing needs Clang's builtin headers and a standard library's.
    - clangxx ${{ llvm }}.*
    - ${{ pin_compatible("libclang-cpp", upper_bound="x.x") }}
  run_constraints:
    - clang-tools ${{ llvm }}.*

tests:
  - files:
      source: [testdata/install/Inputs/main.cpp]
    script:
      - awaitlint --format=json --output=report.json testdata/install/Inputs/main.cpp -- || test $? = 1
      - grep -q async-lock-across-await report.json
      - test -f "$(awaitlint --plugin-path)"
      - awaitlint-clangd --version

about:
  summary: A linter for C++20 coroutine code
