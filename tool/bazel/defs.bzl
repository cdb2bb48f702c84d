"""Parses each C++ source in an action of its own, and merges the parts."""

load(":cc.bzl", "cc")

_EXTENSIONS = ["C", "c++", "cc", "cpp", "cxx"]
_DEPENDENCIES = ["deps", "implementation_deps"]
_COMPILE = "c++-compile"

AwaitlintInfo = provider(
    doc = "What the aspect has parsed.",
    fields = {"parts": "The parts of a target's sources, and of its dependencies'."},
)

def _compilation_context(target, ctx):
    private = getattr(ctx.rule.attr, "implementation_deps", [])
    infos = [each[cc.Info] for each in [target] + private]
    return cc.common.merge_cc_infos(cc_infos = infos).compilation_context

def _user_flags(ctx):
    written = getattr(ctx.rule.attr, "copts", []) + getattr(ctx.rule.attr, "cxxopts", [])
    flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts
    for option in written:
        flags += ctx.tokenize(ctx.expand_make_variables("copts", option, {}))
    return flags

def _compile_command(target, ctx, toolchain, context, source):
    features = cc.common.configure_features(
        ctx = ctx,
        cc_toolchain = toolchain,
        requested_features = ctx.features,
        unsupported_features = ctx.disabled_features,
    )
    variables = cc.common.create_compile_variables(
        cc_toolchain = toolchain,
        feature_configuration = features,
        source_file = source.path,
        user_compile_flags = _user_flags(ctx),
        include_directories = context.includes,
        quote_include_directories = context.quote_includes,
        system_include_directories = depset(transitive = [
            context.system_includes,
            getattr(context, "external_includes", depset()),
        ]),
        preprocessor_defines = depset(transitive = [
            context.defines,
            target[cc.Info].compilation_context.local_defines,
        ]),
    )
    return [cc.common.get_tool_for_action(
        feature_configuration = features,
        action_name = _COMPILE,
    )] + cc.common.get_memory_inefficient_command_line(
        feature_configuration = features,
        action_name = _COMPILE,
        variables = variables,
    )

def _parse(target, ctx, source):
    toolchain = ctx.attr._cc_toolchain[cc.common.CcToolchainInfo]
    context = _compilation_context(target, ctx)
    stem = "{}.awaitlint/{}".format(target.label.name, source.short_path)
    database = ctx.actions.declare_file(stem + ".json")
    ctx.actions.write(database, json.encode([{
        "arguments": _compile_command(target, ctx, toolchain, context, source),
        "directory": "@EXECUTION_ROOT@",
        "file": source.path,
    }]))

    part = ctx.actions.declare_file(stem + ".part")
    arguments = ctx.actions.args()
    arguments.add_all([ctx.file._program, source, database, part])
    arguments.add(ctx.files._config[0] if ctx.files._config else "/dev/null")
    arguments.add_all(ctx.files._models, format_each = "--model=%s")
    ctx.actions.run(
        executable = ctx.file._script,
        arguments = [arguments],
        inputs = depset(
            [source, database] + ctx.files._config + ctx.files._models,
            transitive = [context.headers, toolchain.all_files],
        ),
        tools = ctx.files._installation,
        outputs = [part],
        mnemonic = "Awaitlint",
        progress_message = "Parsing {} for awaitlint".format(source.short_path),
    )
    return part

def _aspect_impl(target, ctx):
    own = []
    if cc.Info in target and not target.label.workspace_root:
        own = [
            _parse(target, ctx, source)
            for source in getattr(ctx.rule.files, "srcs", [])
            if source.is_source and source.extension in _EXTENSIONS
        ]
    parts = depset(own, transitive = [
        each[AwaitlintInfo].parts
        for name in _DEPENDENCIES
        for each in getattr(ctx.rule.attr, name, [])
        if AwaitlintInfo in each
    ])
    return [AwaitlintInfo(parts = parts), OutputGroupInfo(awaitlint_parts = parts)]

awaitlint_aspect = aspect(
    implementation = _aspect_impl,
    attr_aspects = _DEPENDENCIES,
    attrs = {
        "_cc_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain"),
        "_config": attr.label(default = ":config"),
        "_installation": attr.label(default = ":installation"),
        "_models": attr.label(default = ":models"),
        "_program": attr.label(default = ":bin/awaitlint", allow_single_file = True),
        "_script": attr.label(default = ":lint_source.sh", allow_single_file = True),
    },
    fragments = ["cpp"],
)

def _awaitlint_impl(ctx):
    parts = depset(transitive = [each[AwaitlintInfo].parts for each in ctx.attr.targets])
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.expand_template(
        template = ctx.file._script,
        output = script,
        substitutions = {
            "@PARTS@": "\n".join([part.short_path for part in parts.to_list()]),
            "@PROGRAM@": ctx.file._program.short_path,
        },
        is_executable = True,
    )
    runfiles = ctx.runfiles(files = [ctx.file._program], transitive_files = parts)
    return [DefaultInfo(executable = script, runfiles = runfiles)]

awaitlint = rule(
    doc = "Running it reports on the targets, with the options of 'awaitlint merge'.",
    implementation = _awaitlint_impl,
    attrs = {
        "targets": attr.label_list(aspects = [awaitlint_aspect], mandatory = True),
        "_program": attr.label(default = ":bin/awaitlint", allow_single_file = True),
        "_script": attr.label(default = ":merge.sh", allow_single_file = True),
    },
    executable = True,
)
