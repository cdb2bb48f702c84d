//===--- Preamble.cpp - The precompiled headers of a source ---------------===//

#include "tool/cli/shortcuts/Preamble.h"
#include "checks/project/PackedArrays.h"
#include "tool/cli/shortcuts/Directives.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTWriter.h"

using namespace llvm;

namespace awaitlint::cli {

static constexpr StringLiteral MountPoint = "/awaitlint-preamble.pch";

/// Where the main file goes on after the switches of its preamble. It is read
/// here again, as it may have been edited since the job was planned.
static std::optional<unsigned> measure(const Job &Work, Inputs &Read) {
  const auto Source = Read.record()->getBufferForFile(Work.Arguments.back());
  if (!Source)
    return std::nullopt;
  const Directives Lines = readDirectives((*Source)->getBuffer().str());
  if (Lines.Switches != Work.Preamble.Switches)
    return std::nullopt;
  return Lines.SwitchesEnd;
}

// An entry is three arrays: the graph and the code, which have to be aligned,
// and the result of building them.

std::optional<Preamble> Preamble::load(const Job &Work, Inputs &Read) {
  std::optional<Store::Entry> Found =
      Store(Work.StoreFolder).load(Work.Preamble.Key);
  if (!Found)
    return std::nullopt;
  BinaryStreamReader Input(Found->Contents, endianness::native);
  const StringRef Graph = readText(Input), Code = readText(Input);
  JobResult Built;
  Inputs Disk(Work.Root);
  if (errorToBool(deserialize(readText(Input), Built)) ||
      !Disk.confirm(Built.Manifest))
    return std::nullopt;
  const std::optional<unsigned> Size = measure(Work, Read);
  if (!Size)
    return std::nullopt;

  Read.add(Disk);
  return Preamble(std::move(*Found), Graph, Code, std::move(Built), *Size);
}

void Preamble::save(const Job &Work, StringRef Graph, StringRef Code,
                    const JobResult &Built) {
  std::string Bytes;
  appendArray(Bytes, Graph);
  appendArray(Bytes, Code);
  appendArray(Bytes, serialize(Built));
  Store(Work.StoreFolder).save(Work.Preamble.Key, std::move(Bytes));
}

std::unique_ptr<clang::ASTConsumer>
Preamble::createWriter(clang::CompilerInstance &Compiler,
                       std::shared_ptr<clang::PCHBuffer> Code) {
  return std::make_unique<clang::PCHGenerator>(
      Compiler.getPreprocessor(), Compiler.getModuleCache(), MountPoint,
      /*isysroot=*/"", std::move(Code), Compiler.getCodeGenOpts(),
      Compiler.getFrontendOpts().ModuleFileExtensions,
      /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false);
}

FileSystemPtr Preamble::mount(FileSystemPtr Disk) const {
  return overlay(std::move(Disk), MemoryBufferRef(Code, MountPoint));
}

void Preamble::configure(clang::PreprocessorOptions &Options) const {
  Options.ImplicitPCHInclude = MountPoint;
  Options.PrecompiledPreambleBytes = {Size, /*EndsAtStartOfLine=*/true};
  Options.DisablePCHOrModuleValidation =
      clang::DisableValidationForModuleKind::PCH;
  // The preamble has all of these, and its headers may have undone some.
  Options.UsePredefines = false;
  Options.Macros.clear();
  Options.Includes.clear();
  Options.MacroIncludes.clear();
}

} // namespace awaitlint::cli
