//===--- Preamble.cpp - A source's precompiled leading includes -----------===//

#include "tool/cli/shortcuts/Preamble.h"
#include "tool/cli/shortcuts/Directives.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace awaitlint::cli {

static constexpr StringLiteral MountPoint = "/awaitlint-preamble.pch";

/// Where the main file goes on after the directives of its preamble. It is read
/// here again, as it may have been edited since the job was planned.
static std::optional<unsigned> measure(const Job &Work, Inputs &Read) {
  const auto Source = Read.record()->getBufferForFile(Work.Arguments.back());
  if (!Source)
    return std::nullopt;
  StringRef Wanted = Work.Preamble.Directives;
  unsigned End = 0;
  for (const Directive &Next :
       findLeadingDirectives((*Source)->getBuffer().str())) {
    if (!Wanted.consume_front(Next.Text))
      break;
    End = Next.End;
  }
  return Wanted.empty() ? std::optional(End) : std::nullopt;
}

// An entry is the code, which Clang wants aligned, a null, and the result of
// building it.

std::optional<Preamble> Preamble::load(const Job &Work, Inputs &Read) {
  std::optional<Store::Entry> Found =
      Store(Work.StoreFolder).load(Work.Preamble.Key);
  if (!Found)
    return std::nullopt;
  const auto [Code, Text] = Found->Contents.rsplit('\0');
  JobResult Built;
  Inputs Disk(Work.Root);
  if (errorToBool(deserialize(Text, Built)) || !Disk.confirm(Built.Manifest))
    return std::nullopt;
  const std::optional<unsigned> Size = measure(Work, Read);
  if (!Size)
    return std::nullopt;

  Read.add(Disk);
  Preamble Result;
  Result.Stored = std::move(*Found);
  Result.Code = Code;
  Result.Built = std::move(Built);
  Result.Size = *Size;
  return Result;
}

void Preamble::save(const Job &Work, StringRef Code, const JobResult &Built) {
  Store(Work.StoreFolder)
      .save(Work.Preamble.Key, join_items('\0', Code, serialize(Built)));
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

FileSystemPtr addFile(FileSystemPtr Disk, StringRef Path, StringRef Contents) {
  auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  auto Both = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(std::move(Disk));
  Both->pushOverlay(Memory);
  Memory->addFile(Path, /*ModificationTime=*/0,
                  MemoryBuffer::getMemBuffer(Contents, Path));
  return Both;
}

FileSystemPtr Preamble::mount(FileSystemPtr Disk) const {
  return addFile(std::move(Disk), MountPoint, Code);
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
