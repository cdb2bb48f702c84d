//===--- Preamble.h - The precompiled headers of a source -------*- C++ -*-===//
//
// Clang's PrecompiledPreamble belongs to one source and one process, and trusts
// time stamps. This is the same mechanism over a stored precompiled header.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_TOOL_CLI_SHORTCUTS_PREAMBLE_H
#define AWAITLINT_TOOL_CLI_SHORTCUTS_PREAMBLE_H

#include "tool/cli/Overlay.h"
#include "tool/cli/cache/Inputs.h"
#include "tool/cli/cache/Store.h"
#include "tool/cli/shortcuts/IncludeGraph.h"
#include "tool/cli/worker/Job.h"

namespace clang {
class ASTConsumer;
class CompilerInstance;
class PreprocessorOptions;
struct PCHBuffer;
} // namespace clang

namespace awaitlint::cli {

class Preamble {
public:
  /// The preamble of \p Work, if it is stored and none of its inputs has
  /// changed. They are added to \p Read.
  static std::optional<Preamble> load(const Job &Work, Inputs &Read);

  /// Stores \p Code, with the files and the manifest of \p Built.
  static void save(const Job &Work, llvm::StringRef Graph, llvm::StringRef Code,
                   const JobResult &Built);

  /// A consumer that precompiles into \p Code, in a form for any checkout time.
  static std::unique_ptr<clang::ASTConsumer>
  createWriter(clang::CompilerInstance &Compiler,
               std::shared_ptr<clang::PCHBuffer> Code);

  /// \p Disk with the precompiled header in it.
  FileSystemPtr mount(FileSystemPtr Disk) const;

  /// Makes Clang read the preamble before the main file.
  void configure(clang::PreprocessorOptions &Options) const;

  /// The result of building it, which lists its files.
  const JobResult &built() const { return Built; }
  const IncludeGraph &graph() const { return Graph; }

private:
  Preamble(Store::Entry Stored, llvm::StringRef Graph, llvm::StringRef Code,
           JobResult Built, unsigned Size)
      : Stored(std::move(Stored)), Graph(Graph), Code(Code),
        Built(std::move(Built)), Size(Size) {}

  Store::Entry Stored;
  IncludeGraph Graph;
  llvm::StringRef Code;
  JobResult Built;
  /// How much of the main file it stands for.
  unsigned Size;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_SHORTCUTS_PREAMBLE_H
