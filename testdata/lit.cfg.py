"""The lit suite. To run a part of it: `lit -v testdata/cli`.

Parameters, given as --param=NAME=VALUE:
  build     the build folder (default: build/)
  llvm_bin  the folder of clang-tidy and FileCheck (default: ask llvm-config-22)
  metamorphic_seeds   how many times unrelated code is added to each file (default: 2)
  metamorphic_every   one in how many files that is done to (default: 3)
  quick     if 1, leave out the proofs, the packaging and the parity of front ends
  strict    if 1, a test whose REQUIRES line is not met fails
"""

import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

import lit.formats

# lit runs this file with these two defined.
config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

testdata = Path(__file__).resolve().parent
root = testdata.parent
build = Path(lit_config.params.get("build", root / "build")).resolve()
llvm_bin = Path(
    lit_config.params.get("llvm_bin")
    or subprocess.check_output(["llvm-config-22", "--bindir"], text=True).strip()
)
# A compiler from conda-forge sees the libraries beside it, and not the system's.
is_conda = (llvm_bin.parent / "conda-meta").exists()
system = llvm_bin.parent if is_conda else Path("/usr")
boost_examples = system / "share/doc/libboost1.81-doc/examples"
# `./dev test` installs these with micromamba.
conda = {name: build / "libraries" / name for name in ("boost", "folly", "kj")}
qt = system / "include" / (sysconfig.get_config_var("MULTIARCH") or "") / "qt6"
qcoro = system / "include/qcoro6"

quick = lit_config.params.get("quick") == "1"

config.name = "awaitlint"
config.test_format = lit.formats.ShTest()
config.suffixes = [".cpp", ".test"]
config.excludes = ["Inputs"]
if quick:
    config.excludes += ["corpus.test", "install", "proofs", "same-findings.test"]
config.test_source_root = str(testdata)
config.test_exec_root = str(build / "testdata")
tools = [build / "bin", llvm_bin, llvm_bin.parent / "libexec/llvm"]
config.environment["PATH"] = ":".join([*map(str, tools), config.environment["PATH"]])
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.environment["PYTHONPATH"] = str(testdata / "support")
config.environment["XDG_CACHE_HOME"] = str(build / "testdata/cache")
# Tests make git repositories, which must not depend on whoever runs them.
config.environment["GIT_CONFIG_GLOBAL"] = str(testdata / "support/gitconfig")
config.environment["GIT_CONFIG_NOSYSTEM"] = "1"

for feature, evidence in {
    "abseil": system / "include/absl/synchronization/mutex.h",
    "bazel": system / "bin/bazel",
    "boost": system / "include/boost/asio.hpp",
    "boost-examples": boost_examples,
    "browser": system / "lib/python3/dist-packages/selenium",
    "conda-boost": conda["boost"] / "include/boost/cobalt.hpp",
    "conda-folly": conda["folly"] / "include/folly/coro/Task.h",
    "conda-kj": conda["kj"] / "include/kj/async.h",
    "dpkg": system / "bin/dpkg-shlibdeps",
    "neovim": system / "bin/nvim",
    "openssl": system / "include/openssl/ssl.h",
    "qcoro": qcoro / "qcoro/qcorotask.h",
}.items():
    if evidence.exists():
        config.available_features.add(feature)


def library_flags(prefix: Path) -> list[Path | str]:
    libraries = prefix / "lib"
    return ["-isystem", prefix / "include", "-L", libraries, f"-Wl,-rpath,{libraries}"]


# That compiler puts its own Boost before any system folder that it is given.
newer_boost = library_flags(conda["boost"])
if is_conda:
    newer_boost[0:1] = ["--system-header-prefix=boost/", "-I"]
qcoro_folders = [qcoro, qcoro / "qcoro", qt, qt / "QtCore", qt / "QtNetwork"]
awaitlint = build / "bin/awaitlint"
plugin = build / "lib/awaitlint-tidy.so"
check_lint: list[Path | str] = [
    sys.executable,
    testdata / "support/check_lint.py",
    build,
]
substitutions: dict[str, list[Path | str]] = {
    "%awaitlint": [awaitlint],
    "%block": [sys.executable, testdata / "support/fenced_block.py"],
    "%boost_examples": [boost_examples],
    "%build": [build],
    "%check_fixes": [sys.executable, testdata / "support/check_fixes.py", awaitlint],
    "%check_lint": check_lint if quick else [*check_lint, "--parity"],
    "%conda_boost": newer_boost,
    "%conda_folly": [*library_flags(conda["folly"]), "-DGLOG_USE_GLOG_EXPORT"],
    "%conda_kj": library_flags(conda["kj"]),
    "%cxx": [llvm_bin / "clang++", "-std=c++20", "-w", "-fuse-ld=lld"],
    "%docs": [root / "docs"],
    "%exits": [testdata / "support/exits.sh"],
    # Its check watches the preprocessor, which a preamble goes round.
    "%fixer": [build / "bin/awaitlint-fixer", "--full-parse"],
    "%llvm": [llvm_bin.parent],
    "%metamorphic_effort": [
        "--seeds=" + lit_config.params.get("metamorphic_seeds", "2"),
        "--every=" + lit_config.params.get("metamorphic_every", "3"),
    ],
    "%python": [sys.executable],
    "%qcoro": ["-fPIC", *(f"-isystem{folder}" for folder in qcoro_folders)],
    "%root": [root],
    "%tidy": [llvm_bin / "clang-tidy", f"--load={plugin}"],
}
for name, words in substitutions.items():
    config.substitutions.append((name, shlex.join(map(str, words))))

if lit_config.params.get("strict") == "1":
    # Workers unpickle the format, so its class must be in a module.
    sys.path.insert(0, str(testdata / "support"))
    from strict_format import StrictShTest

    config.test_format = StrictShTest()
