//===--- Precompile.cpp - Loads or builds a job's preamble ----------------===//

#include "tool/cli/worker/Precompile.h"
#include "tool/cli/Files.h"
#include "tool/cli/worker/Session.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace awaitlint::cli {

/// How often a preamble is built again without the headers that had errors.
static constexpr unsigned MaxAttempts = 3;

namespace {

/// Notes the lines of the main file whose headers have errors.
class Blame : public PPCallbacks {
public:
  Blame(const CompilerInstance &Compiler, std::set<unsigned> &Lines)
      : Compiler(Compiler), Lines(Lines) {}

  void LexedFileChanged(FileID Now, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID Left,
                        SourceLocation) override {
    const SourceManager &Sources = Compiler.getSourceManager();
    const unsigned Count = Compiler.getDiagnostics().getNumErrors();
    if (Reason == LexedFileChangeReason::ExitFile &&
        Now == Sources.getMainFileID() && std::exchange(Errors, Count) != Count)
      Lines.insert(Sources.getSpellingLineNumber(Sources.getIncludeLoc(Left)));
  }

private:
  const CompilerInstance &Compiler;
  std::set<unsigned> &Lines;
  unsigned Errors = 0;
};

} // namespace

/// Precompiles \p Text as if it were a file beside the source. Returns the
/// lines that are to blame if that fails.
static std::set<unsigned> build(const Job &Work, const std::string &Text) {
  SmallString<256> Path(Work.Arguments.back());
  llvm::sys::path::replace_extension(
      Path, ".preamble" + llvm::sys::path::extension(Work.Arguments.back()));
  std::vector<std::string> Arguments = Work.Arguments;
  Arguments.back() = Path.str();

  const auto Code = std::make_shared<PCHBuffer>();
  std::optional<IncludeGraph::Recorder> Includes;
  std::string Graph;
  std::set<unsigned> Faulty;
  const auto CreateWriter = [&](CompilerInstance &Compiler, StringRef) {
    Includes.emplace(Compiler.getPreprocessor());
    Compiler.getPreprocessor().addPPCallbacks(
        std::make_unique<Blame>(Compiler, Faulty));
    return Preamble::createWriter(Compiler, Code);
  };
  const auto Prepare = [&](CompilerInstance &Compiler) {
    Compiler.getLangOpts().CompilingPCH = true;
    Compiler.getDiagnosticOpts().ErrorLimit = 0;
    Compiler.getPreprocessorOpts().WriteCommentListToPCH = false;
    // Only a remapped file is copied into the precompiled header.
    Compiler.getPreprocessorOpts().addRemappedFile(
        Path, llvm::MemoryBuffer::getMemBufferCopy(Text).release());
  };
  const auto Finish = [&](CompilerInstance &) {
    if (Includes && Code->IsComplete)
      Graph = Includes->write();
  };
  Inputs Read(Work.Root);
  Session Clang(Work);
  JobResult &Built = Clang.Result;
  if (!Clang.run(std::move(Arguments),
                 overlay(Read.record(), llvm::MemoryBufferRef(Text, Path)),
                 std::make_unique<ParseAction>(TU_Prefix, Work, *Read.record(),
                                               CreateWriter),
                 Prepare, Finish) ||
      !Code->IsComplete || !Built.Errors.empty())
    return Faulty;

  llvm::erase(Built.Files, Path.str());
  // A precompiled header spells each path in full, which a filter could notice.
  if (filtersHeaders(Work) && !llvm::all_of(Built.Files, [](StringRef File) {
        return File == canonicalPath(File);
      }))
    return {};
  for (std::string &File : Built.Files)
    File = canonicalPath(File);
  Built.Manifest = Read.manifest();
  if (!Built.Manifest.empty())
    Preamble::save(Work, Graph, llvm::toStringRef(Code->Data), Built);
  return {};
}

static std::string dropLines(StringRef Text, const std::set<unsigned> &Lines) {
  std::string Rest;
  unsigned Number = 0;
  for (const StringRef Line : llvm::split(Text, '\n'))
    if (!Lines.contains(++Number))
      Rest += Line.str() + '\n';
  return Rest;
}

std::optional<Preamble> obtainPreamble(const Job &Work, Inputs &Read) {
  if (!takesShortcuts(Work) || Work.Preamble.Key.empty())
    return std::nullopt;
  std::optional<Preamble> Stored = Preamble::load(Work, Read);
  if (Stored || !Work.Preamble.Builds)
    return Stored;
  std::string Text = Work.Preamble.Switches + Work.Preamble.Includes;
  for (unsigned Attempt = 0; Attempt != MaxAttempts; ++Attempt) {
    const std::set<unsigned> Faulty = build(Work, Text);
    if (Faulty.empty())
      break;
    Text = dropLines(Text, Faulty);
  }
  return Preamble::load(Work, Read);
}

} // namespace awaitlint::cli
