//===--- CompilerSetup.cpp - What no flag of Clang's can say --------------===//

#include "tool/cli/worker/CompilerSetup.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace awaitlint::cli {

/// CMake marks its list of headers to precompile as a system header. Those of
/// the project would inherit that, and nothing would be reported in them.
static void unmarkPrecompiledHeaders(CompilerInstance &Compiler) {
  PreprocessorOptions &Options = Compiler.getPreprocessorOpts();
  for (const std::string &Path : Options.Includes) {
    if (llvm::sys::path::stem(Path) != "cmake_pch")
      continue;
    // The preprocessor reports a file that is missing.
    const auto File = Compiler.getVirtualFileSystem().getBufferForFile(Path);
    if (!File)
      continue;
    const std::string Text = llvm::Regex("#pragma (GCC|clang) system_header")
                                 .sub("", (*File)->getBuffer());
    Options.addRemappedFile(
        Path, llvm::MemoryBuffer::getMemBufferCopy(Text, Path).release());
  }
}

static bool isValid(TargetOptions Options) {
  IgnoringDiagConsumer Ignore;
  DiagnosticOptions Defaults;
  DiagnosticsEngine Engine(DiagnosticIDs::create(), Defaults, &Ignore,
                           /*ShouldOwnClient=*/false);
  const IntrusiveRefCntPtr Target(
      TargetInfo::CreateTargetInfo(Engine, Options));
  return Target != nullptr;
}

/// Another compiler may know processors and ABIs that Clang doesn't.
static void forgetUnknownTarget(TargetOptions &Options) {
  for (std::string *Name : {&Options.TuneCPU, &Options.CPU, &Options.ABI}) {
    if (isValid(Options))
      return;
    Name->clear();
  }
}

/// GCC has coroutines in older standards too. Clang ignores its flag.
static bool asksForCoroutines(const Job &Work) {
  for (const StringRef Flag : llvm::reverse(Work.Arguments))
    if (Flag == "-fcoroutines" || Flag == "-fno-coroutines")
      return Flag == "-fcoroutines";
  return false;
}

void setUpCompiler(CompilerInstance &Compiler, const Job &Work) {

  // Keeps "1 error generated" off the standard error.
  Compiler.getDiagnosticOpts().ShowCarets = false;
  if (!Compiler.getLangOpts().Coroutines && asksForCoroutines(Work)) {
    Compiler.getLangOpts().Coroutines = true;
    Compiler.getPreprocessorOpts().addMacroDef("__cpp_impl_coroutine=201902L");
  }
  if (Work.IgnoreUnknownFlags)
    forgetUnknownTarget(Compiler.getTargetOpts());
  unmarkPrecompiledHeaders(Compiler);
}

} // namespace awaitlint::cli
