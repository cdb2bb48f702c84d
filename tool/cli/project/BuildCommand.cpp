//===--- BuildCommand.cpp - Any build's command, for Clang ----------------===//

#include "tool/cli/project/BuildCommand.h"
#include "tool/cli/Files.h"
#include "tool/cli/project/FileKinds.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace options = clang::options;
namespace types = clang::driver::types;

namespace awaitlint::cli {

static types::ID typeByName(StringRef File) {
  return types::lookupTypeForExtension(sys::path::extension(File).ltrim('.'));
}

/// Whether the flags are written as for Microsoft's compiler.
static bool isClMode(StringRef Compiler, ArrayRef<const char *> Words = {}) {
  return clang::driver::IsClangCL(
      clang::driver::getDriverMode(Compiler.lower(), Words));
}

/// In `env A=b ccache g++ -c`, the compiler is the last word before the first
/// flag or input.
static ArrayRef<std::string> dropLaunchers(ArrayRef<std::string> Words) {
  auto IsProgram = [](StringRef Word) {
    return !Word.starts_with('-') && !Word.starts_with('@') &&
           typeByName(Word) == types::TY_INVALID && !isSourceName(Word);
  };
  while (Words.size() > 1 && !isClMode(Words[0]) && IsProgram(Words[1]))
    Words = Words.drop_front();
  return Words;
}

static Error expandResponseFiles(SmallVectorImpl<const char *> &Words,
                                 StringRef Directory, bool IsCl,
                                 BumpPtrAllocator &Allocator) {
  cl::ExpansionContext Expansion(Allocator, IsCl
                                                ? cl::TokenizeWindowsCommandLine
                                                : cl::TokenizeGNUCommandLine);
  if (Error E = Expansion.setCurrentDir(Directory).expandResponseFiles(Words))
    return E;
  // CMake writes a source's map of modules only during the build.
  for (const StringRef Word : Words)
    if (Word.starts_with('@') && !Word.ends_with(".modmap"))
      return createStringError("its response file '" + Word.drop_front() +
                               "' is missing");
  return Error::success();
}

static bool startsWithAny(StringRef Flag, ArrayRef<StringRef> Prefixes) {
  return any_of(Prefixes,
                [&](StringRef Prefix) { return Flag.starts_with(Prefix); });
}

/// Whether a flag only steers the build's warnings, code or side files. Clang
/// may reject GCC's values for it, or read and write those files.
static bool isIrrelevant(StringRef Flag) {
  if (Flag.starts_with("-Wp,"))
    return Flag.starts_with("-Wp,-M");
  return startsWithAny(Flag, {"--coverage",
                              "--serialize-diagnostics",
                              "-E",
                              "-M",
                              "-S",
                              "-W",
                              "-fauto-profile",
                              "-fcf-protection",
                              "-fdiagnostics-",
                              "-fexec-charset",
                              "-finput-charset",
                              "-flto",
                              "-fmodule-output",
                              "-fno-sanitize",
                              "-fplugin",
                              "-fprofile-",
                              "-fsanitize",
                              "-ftime-",
                              "-g",
                              "-mfpmath",
                              "-mtune",
                              "-pedantic",
                              "-save-"});
}

static bool isIrrelevantToCl(StringRef Flag) {
  if (Flag.starts_with("-f") || Flag.starts_with("-g"))
    return isIrrelevant(Flag);
  Flag = Flag.drop_front();
  return is_contained<StringRef>({"E", "EP", "P"}, Flag) ||
         startsWithAny(Flag, {"FA", "Fa", "Fd", "Fi", "Fo", "Fp", "Tc", "Tp",
                              "W", "Y", "execution-charset", "link",
                              "showIncludes", "source-charset"});
}

/// The language that a flag asks for. Intel's `-xHost` names none.
static types::ID findStatedType(const opt::InputArgList &Flags) {
  if (Flags.hasArg(options::OPT__SLASH_TP, options::OPT__SLASH_Tp))
    return types::TY_CXX;
  if (Flags.hasArg(options::OPT__SLASH_TC, options::OPT__SLASH_Tc))
    return types::TY_C;
  for (const opt::Arg *Flag : Flags.filtered_reverse(options::OPT_x))
    if (const types::ID Type =
            types::lookupTypeForTypeSpecifier(Flag->getValue()))
      return Type == types::TY_Nothing ? types::TY_INVALID : Type;
  return types::TY_INVALID;
}

static types::ID findType(const opt::InputArgList &Flags, StringRef Compiler,
                          StringRef File) {
  // This entry precompiles headers, which the real sources include.
  if (sys::path::filename(File).starts_with("cmake_pch."))
    return types::TY_INVALID;
  if (const types::ID Stated = findStatedType(Flags))
    return Stated;
  const types::ID Type = typeByName(File);
  if (Type == types::TY_INVALID && isSourceName(File))
    return types::TY_CXX;
  return sys::path::filename(Compiler).contains("++")
             ? types::lookupCXXTypeForCType(Type)
             : Type;
}

/// The header behind `-include` or `-include-pch`, of which the build may have
/// only a precompiled form on its include path. Empty if it is not known.
static std::string findForcedHeader(const opt::Arg &Flag,
                                    const opt::InputArgList &Flags,
                                    StringRef Directory,
                                    const PrecompiledHeaders &Precompiled) {
  const StringRef Name = Flag.getValue();
  const auto Resolve = [&](StringRef Folder, const Twine &File) {
    SmallString<256> Path(File.str());
    sys::path::make_absolute(Folder, Path);
    sys::path::make_absolute(Directory, Path);
    return canonicalPath(Path);
  };
  if (Flag.getOption().matches(options::OPT_include_pch)) {
    const std::string Path = Resolve(Directory, Name);
    if (Precompiled.contains(Path))
      return Precompiled.at(Path);
    const StringRef Header = StringRef(Path).rsplit('.').first;
    return isHeaderName(Header) && sys::fs::exists(Header) ? Header.str() : "";
  }
  if (Precompiled.empty())
    return Name.str();
  std::vector<std::string> Folders = Flags.getAllArgValues(options::OPT_I);
  Folders.insert(Folders.begin(), Directory.str());
  for (const std::string &Folder : Folders)
    for (const StringRef Suffix : {".gch", ".pch"})
      if (const auto Found = Precompiled.find(Resolve(Folder, Name + Suffix));
          Found != Precompiled.end())
        return Found->second;
  return Name.str();
}

static std::vector<std::string>
rewriteFlags(const opt::InputArgList &Flags, const std::string &Compiler,
             bool IsCl, StringRef Directory,
             const PrecompiledHeaders &Precompiled) {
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
    const std::string Written = Flag->getAsString(Flags);
    if (Kind.matches(options::OPT_INPUT) || Kind.matches(options::OPT_x) ||
        Kind.matches(options::OPT__DASH_DASH) ||
        (IsCl ? isIrrelevantToCl(Written) : isIrrelevant(Written)))
      continue;
    // To GCC this means C++20's modules, and to Clang its own.
    if (Kind.matches(options::OPT_fmodules) &&
        !sys::path::filename(Compiler).contains("clang"))
      continue;
    if (Kind.matches(options::OPT_include) ||
        Kind.matches(options::OPT_include_pch)) {
      const std::string Header =
          findForcedHeader(*Flag, Flags, Directory, Precompiled);
      // The driver would look for a precompiled form beside the header.
      if (!Header.empty())
        Result.insert(Result.end(), {"-Xclang", "-include", "-Xclang", Header});
      continue;
    }
    if (IsCl && StringRef(Written).drop_front().starts_with("await")) {
      Result.emplace_back("-fcoroutines");
      continue;
    }
    // In Microsoft's syntax, what a flag is an alias of may not exist.
    opt::ArgStringList Rendered;
    (IsCl && Flag->getAlias() ? Flag->getAlias() : Flag)
        ->render(Flags, Rendered);
    append_range(Result, Rendered);
  }
  return Result;
}

Expected<ClangCommand>
translateBuildCommand(const clang::tooling::CompileCommand &Command,
                      const PrecompiledHeaders &Precompiled, Warnings Wanted) {
  const ArrayRef<std::string> Call = dropLaunchers(Command.CommandLine);
  if (Call.size() < 2)
    return createStringError("its compile command has no arguments");
  const std::string &Compiler = Call.front();

  SmallVector<const char *> Words;
  for (const std::string &Word : Call.drop_front())
    Words.push_back(Word.c_str());
  const bool IsCl = isClMode(Compiler, Words);
  BumpPtrAllocator Allocator;
  if (Error E = expandResponseFiles(Words, Command.Directory, IsCl, Allocator))
    return E;
  // An absolute path reads as one of Microsoft's flags.
  if (IsCl)
    for (const char *&Word : Words)
      if (Word == Command.Filename)
        Word = "input";
  unsigned MissingIndex = 0, MissingCount = 0;
  const opt::InputArgList Flags = clang::getDriverOptTable().ParseArgs(
      Words, MissingIndex, MissingCount,
      opt::Visibility(IsCl ? options::CLOption : options::ClangOption));

  const types::ID Type = findType(Flags, Compiler, Command.Filename);
  if (types::isCuda(Type) || types::isHIP(Type))
    return ClangCommand{Language::DeviceCxx, {}};
  if (!types::isCXX(Type))
    return ClangCommand{Language::Other, {}};

  std::vector<std::string> Result =
      rewriteFlags(Flags, Compiler, IsCl, Command.Directory, Precompiled);
  if (IsCl)
    Result.insert(Result.end(), {"--driver-mode=cl", "/TP"});
  else
    Result.push_back(std::string("-x") + types::getTypeName(Type));
  if (Wanted == Warnings::Keep) {
    for (const opt::Arg *Flag :
         Flags.filtered(options::OPT_W_Group, options::OPT_pedantic_Group))
      Result.push_back(Flag->getAsString(Flags));
    Result.emplace_back("-Wno-unknown-warning-option");
  } else {
    // Some of Clang's warnings are errors by default, in code that GCC accepts.
    Result.emplace_back("-Wno-everything");
  }
  clang::tooling::addTargetAndModeForProgramName(Result, Compiler);
  return ClangCommand{Language::Cxx, std::move(Result)};
}

} // namespace awaitlint::cli
