//===--- BuildCommand.cpp - Any build's command, for Clang ----------------===//

#include "tool/cli/project/BuildCommand.h"
#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace options = clang::options;
namespace types = clang::driver::types;

namespace awaitlint::cli {

static types::ID typeByName(StringRef File) {
  return types::lookupTypeForExtension(sys::path::extension(File).ltrim('.'));
}

/// In `env A=b ccache g++ -c`, the compiler is the last word before the first
/// flag or input.
static ArrayRef<std::string> dropLaunchers(ArrayRef<std::string> Words) {
  auto IsProgram = [](StringRef Word) {
    return !Word.starts_with('-') && !Word.starts_with('@') &&
           typeByName(Word) == types::TY_INVALID;
  };
  while (Words.size() > 1 && IsProgram(Words[1]))
    Words = Words.drop_front();
  return Words;
}

static Error expandResponseFiles(SmallVectorImpl<const char *> &Words,
                                 StringRef Directory,
                                 BumpPtrAllocator &Allocator) {
  cl::ExpansionContext Expansion(Allocator, cl::TokenizeGNUCommandLine);
  if (Error E = Expansion.setCurrentDir(Directory).expandResponseFiles(Words))
    return E;
  // CMake writes a source's map of modules only during the build.
  for (const StringRef Word : Words)
    if (Word.starts_with('@') && !Word.ends_with(".modmap"))
      return createStringError("its response file '" + Word.drop_front() +
                               "' is missing");
  return Error::success();
}

/// Whether a flag only steers the build's warnings, code or side files. Clang
/// may reject GCC's values for it, or read and write those files.
static bool isIrrelevant(StringRef Flag) {
  static constexpr StringLiteral Prefixes[] = {"--coverage",
                                               "--serialize-diagnostics",
                                               "-E",
                                               "-M",
                                               "-S",
                                               "-W",
                                               "-Wp,-M",
                                               "-fauto-profile",
                                               "-fcf-protection",
                                               "-fdiagnostics-",
                                               "-flto",
                                               "-fmodule-output",
                                               "-fno-sanitize",
                                               "-fplugin",
                                               "-fprofile-",
                                               "-fsanitize",
                                               "-ftime-",
                                               "-g",
                                               "-include-pch",
                                               "-mfpmath",
                                               "-mtune",
                                               "-pedantic",
                                               "-save-"};
  if (Flag.starts_with("-Wp,") && !Flag.starts_with("-Wp,-M"))
    return false;
  return any_of(Prefixes,
                [&](StringRef Prefix) { return Flag.starts_with(Prefix); });
}

static bool compilesCxx(const opt::InputArgList &Flags, StringRef Compiler,
                        StringRef File) {
  // This entry precompiles headers, which the real sources include.
  if (sys::path::filename(File).starts_with("cmake_pch."))
    return false;
  types::ID Type = typeByName(File);
  if (sys::path::filename(Compiler).contains("++"))
    Type = types::lookupCXXTypeForCType(Type);
  const StringRef Language = Flags.getLastArgValue(options::OPT_x, "none");
  if (Language != "none")
    Type = types::lookupTypeForTypeSpecifier(Language.str().c_str());
  return types::isCXX(Type) && !types::isCuda(Type) && !types::isHIP(Type);
}

Expected<std::optional<std::vector<std::string>>>
translateBuildCommand(const clang::tooling::CompileCommand &Command) {
  const ArrayRef<std::string> Call = dropLaunchers(Command.CommandLine);
  if (Call.size() < 2)
    return createStringError("its compile command has no arguments");
  const std::string &Compiler = Call.front();

  BumpPtrAllocator Allocator;
  SmallVector<const char *> Words;
  for (const std::string &Word : Call.drop_front())
    Words.push_back(Word.c_str());
  if (Error E = expandResponseFiles(Words, Command.Directory, Allocator))
    return E;
  unsigned MissingIndex = 0, MissingCount = 0;
  const opt::InputArgList Flags = clang::getDriverOptTable().ParseArgs(
      Words, MissingIndex, MissingCount, opt::Visibility(options::ClangOption));
  if (!compilesCxx(Flags, Compiler, Command.Filename))
    return std::nullopt;

  std::vector<std::string> Result = {Compiler};
  bool IsPrecompiledHeader = false;
  for (const opt::Arg *Flag : Flags) {
    const opt::Option &Kind = Flag->getOption();
    // Only the compiler that made a precompiled header can read it.
    if (Kind.matches(options::OPT_Xclang) &&
        (std::exchange(IsPrecompiledHeader,
                       Flag->containsValue("-include-pch")) ||
         IsPrecompiledHeader))
      continue;
    if (Kind.matches(options::OPT_INPUT) ||
        Kind.matches(options::OPT__DASH_DASH) ||
        isIrrelevant(Flag->getAsString(Flags)))
      continue;
    // To GCC this means C++20's modules, and to Clang its own.
    if (Kind.matches(options::OPT_fmodules) &&
        !sys::path::filename(Compiler).contains("clang"))
      continue;
    // The driver would look for a precompiled form beside the header.
    if (Kind.matches(options::OPT_include)) {
      Result.insert(Result.end(),
                    {"-Xclang", "-include", "-Xclang", Flag->getValue()});
      continue;
    }
    opt::ArgStringList Rendered;
    Flag->render(Flags, Rendered);
    append_range(Result, Rendered);
  }
  // Some of Clang's warnings are errors by default, in code that GCC accepts.
  Result.emplace_back("-Wno-everything");
  clang::tooling::addTargetAndModeForProgramName(Result, Compiler);
  return Result;
}

} // namespace awaitlint::cli
