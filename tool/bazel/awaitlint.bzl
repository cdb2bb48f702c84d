"""Makes an installed awaitlint a Bazel repository. Copy this file to a workspace."""

# An executor has to bring these itself.
_C_LIBRARIES = ["libc", "libdl", "libm", "libpthread", "librt"]

_BUILD = """\
package(default_visibility = ["//visibility:public"])

exports_files(["bin/awaitlint", "lint_source.sh", "merge.sh"])

filegroup(name = "installation", srcs = glob(["bin/**", "include/**", "lib/**"]))

filegroup(name = "config", srcs = {config})

filegroup(name = "models", srcs = {models})
"""

_CC_FROM_RULES = """\
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
"""

def _run(ctx, command):
    result = ctx.execute(command)
    if result.return_code != 0:
        fail("{} failed: {}".format(command, result.stderr))
    return result.stdout.strip()

def _add_libraries(ctx, program):
    """Makes LLVM and Clang's own headers inputs of each action."""
    llvm = _run(ctx, [program, "--llvm-version"])
    for line in _run(ctx, ["ldd", program]).splitlines():
        name, _, place = line.strip().partition(" => ")
        stem = name.partition(".so")[0]
        if not place or stem in _C_LIBRARIES:
            continue
        library = ctx.path(place.rpartition(" (")[0])
        ctx.symlink(library, "lib/" + name)
        if stem == "libclang-cpp":
            headers = "clang/{}/include".format(llvm)
            ctx.symlink("{}/{}".format(library.dirname, headers), "lib/" + headers)

def _spell(labels):
    texts = [str(label) for label in labels if label]
    return [text if text.startswith("@") else "@" + text for text in texts]

def _awaitlint_repository_impl(ctx):
    program = ctx.path(ctx.attr.path) if ctx.attr.path else ctx.which("awaitlint")
    if not program or not program.exists:
        fail("awaitlint is not at '{}'".format(ctx.attr.path or "any folder of the PATH"))
    program = program.realpath
    prefix = str(program.dirname.dirname)
    ctx.symlink(program, "bin/awaitlint")
    ctx.symlink(prefix + "/include/awaitlint", "include/awaitlint")
    for name in ["defs.bzl", "lint_source.sh", "merge.sh"]:
        ctx.symlink(prefix + "/share/awaitlint/bazel/" + name, name)
    _add_libraries(ctx, program)

    # Bazel 9 no longer has these built in. Debian's names no version.
    is_built_in = int(native.bazel_version.partition(".")[0] or "0") < 9
    ctx.file("cc.bzl", ("" if is_built_in else _CC_FROM_RULES) +
                       "cc = struct(common = cc_common, Info = CcInfo)\n")
    ctx.file("BUILD", _BUILD.format(
        config = _spell([ctx.attr.config]),
        models = _spell(ctx.attr.models),
    ))

awaitlint_repository = repository_rule(
    implementation = _awaitlint_repository_impl,
    attrs = {
        "config": attr.label(doc = "The .clang-tidy file for all sources."),
        "models": attr.label_list(doc = "Models of libraries."),
        "path": attr.string(doc = "The command, if it is not on the PATH."),
    },
    environ = ["PATH"],
    local = True,
)
