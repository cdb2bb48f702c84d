//===--- IncludeGraph.cpp - What a preamble is made of --------------------===//

#include "tool/cli/shortcuts/IncludeGraph.h"
#include "checks/project/PackedArrays.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/xxhash.h"
#include <map>

using namespace clang;

namespace awaitlint::cli {

static constexpr unsigned FileBits = 20;
static constexpr uint64_t FileMask = (1U << FileBits) - 1;

uint64_t IncludeGraph::hash(StringRef Name, Use How) {
  return (llvm::xxh3_64bits(Name) + llvm::to_underlying(How)) << FileBits;
}

IncludeGraph::MacroChange IncludeGraph::describe(const Token &Name,
                                                 const MacroDirective *Macro,
                                                 const Preprocessor &Tokens) {
  std::string Text = Tokens.getSpelling(Name);
  if (!Macro)
    return {hash(Text, Use::Any)};
  const MacroInfo &Definition = *Macro->getMacroInfo();
  const uint64_t Uses =
      hash(Text, Definition.isFunctionLike() ? Use::Call : Use::Any);
  for (const Token &Each : Definition.tokens())
    Text += ' ' + Tokens.getSpelling(Each);
  return {Uses, llvm::xxh3_64bits(Text)};
}

struct IncludeGraph::Recorder::Log {
  FileNumber numberOf(FileEntryRef File) {
    return Files.try_emplace(File, MainFile + 1 + Files.size()).first->second;
  }

  FileNumber numberOf(SourceLocation Loc) {
    const SourceManager &Sources = Tokens.getSourceManager();
    const FileID Id = Sources.getFileID(Sources.getExpansionLoc(Loc));
    if (Id == Sources.getMainFileID())
      return MainFile;
    const OptionalFileEntryRef File = Sources.getFileEntryRefForID(Id);
    return File ? numberOf(*File) : Predefines;
  }

  void add(const Step &Next) { Steps[Next.File].push_back(Next); }

  Preprocessor &Tokens;
  llvm::MapVector<FileEntryRef, FileNumber> Files = {};
  std::map<FileNumber, std::vector<Step>> Steps = {};
};

namespace {

class StepCollector : public PPCallbacks {
public:
  explicit StepCollector(std::shared_ptr<IncludeGraph::Recorder::Log> Seen)
      : Seen(std::move(Seen)) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (File)
      Seen->add({Seen->numberOf(Hash), Seen->numberOf(*File), {}});
  }
  void MacroDefined(const Token &Name, const MacroDirective *Macro) override {
    add(Name, Macro);
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    add(Name, nullptr);
  }

private:
  void add(const Token &Name, const MacroDirective *Macro) {
    if (Seen->Tokens.getSourceManager().isInSystemHeader(Name.getLocation()))
      return;
    if (const auto File = Seen->numberOf(Name.getLocation());
        File > IncludeGraph::MainFile)
      Seen->add({File, 0, IncludeGraph::describe(Name, Macro, Seen->Tokens)});
  }

  std::shared_ptr<IncludeGraph::Recorder::Log> Seen;
};

} // namespace

IncludeGraph::Recorder::Recorder(Preprocessor &Tokens)
    : Seen(std::make_shared<Log>(Log{Tokens})) {
  Tokens.addPPCallbacks(std::make_unique<StepCollector>(Seen));
}

/// What a macro's body names is looked up only where the macro is used.
static llvm::DenseSet<uint64_t> listUses(StringRef Text,
                                         const LangOptions &Language) {
  using Use = IncludeGraph::Use;
  Lexer Tokens(SourceLocation(), Language, Text.begin(), Text.begin(),
               Text.end());
  llvm::DenseSet<uint64_t> Found;
  enum { Code, AfterHash, Condition, AfterDefine, Ignored } State = Code;
  StringRef Name;
  for (Token Next; Tokens.LexFromRawLexer(Next), Next.isNot(tok::eof);) {
    if (Next.is(tok::l_paren) && State == Code)
      Found.insert(IncludeGraph::hash(Name, Use::Call));
    if (Next.isAtStartOfLine())
      State = Next.is(tok::hash) ? AfterHash : Code;
    Name = Next.is(tok::raw_identifier) ? Next.getRawIdentifier() : "";
    if (Name.empty() || State == Ignored)
      continue;
    if (State == AfterHash) {
      State = llvm::StringSwitch<decltype(State)>(Name)
                  .Case("define", AfterDefine)
                  .Cases({"include", "error", "pragma"}, Ignored)
                  .Default(Condition);
      continue;
    }
    Found.insert(IncludeGraph::hash(Name, Use::Any));
    if (State != Code)
      Found.insert(IncludeGraph::hash(Name, Use::Call));
    if (State == AfterDefine) {
      Found.insert(IncludeGraph::hash(Name, Use::Definition));
      State = Ignored;
    }
  }
  return Found;
}

std::string IncludeGraph::Recorder::write() const {
  SourceManager &Sources = Seen->Tokens.getSourceManager();
  std::vector<uint64_t> Paths = {Predefines, MainFile}, Names;
  for (const auto &[File, Number] : Seen->Files) {
    Paths.push_back(
        llvm::xxh3_64bits(Sources.getFileManager().getCanonicalName(File)));
    for (const uint64_t Name :
         listUses(Sources.getMemoryBufferForFileOrFake(File).getBuffer(),
                  Seen->Tokens.getLangOpts()))
      Names.push_back(Name | Number);
  }
  llvm::sort(Names);
  std::vector<Step> Steps;
  for (const std::vector<Step> &Own : llvm::make_second_range(Seen->Steps))
    llvm::append_range(Steps, Own);

  std::string Bytes;
  appendArray(Bytes, Paths);
  appendArray(Bytes, Steps);
  appendArray(Bytes, Names);
  return Bytes;
}

IncludeGraph::IncludeGraph(StringRef Bytes) {
  llvm::BinaryStreamReader Input(Bytes, llvm::endianness::native);
  readArray(Input, Paths);
  readArray(Input, Steps);
  readArray(Input, Names);
  for (const auto &[Number, Path] : llvm::enumerate(Paths))
    ByPath[Path] = Number;
}

std::optional<IncludeGraph::FileNumber>
IncludeGraph::find(StringRef RealPath) const {
  const auto Found = ByPath.find(llvm::xxh3_64bits(RealPath));
  return Found == ByPath.end() ? std::nullopt : std::optional(Found->second);
}

ArrayRef<IncludeGraph::Step> IncludeGraph::stepsOf(FileNumber File) const {
  const auto Found = std::ranges::equal_range(Steps, File, {}, &Step::File);
  return {Found.begin(), Found.end()};
}

SmallVector<IncludeGraph::FileNumber>
IncludeGraph::filesWith(uint64_t Name) const {
  SmallVector<FileNumber> Found;
  for (const uint64_t Each : std::ranges::equal_range(
           Names, Name, {}, [](uint64_t Entry) { return Entry & ~FileMask; }))
    Found.push_back(Each & FileMask);
  return Found;
}

} // namespace awaitlint::cli
