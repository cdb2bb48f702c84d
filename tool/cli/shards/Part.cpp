//===--- Part.cpp - What a shard leaves for the merge ---------------------===//
//
// A file is a line that says what it is, a line that names the build, a line
// with the checksum and the size of the contents, and then those, compressed.
//
//===----------------------------------------------------------------------===//

#include "tool/cli/shards/Part.h"
#include "checks/project/PackedArrays.h"
#include "tool/cli/Installation.h"
#include "tool/cli/cache/Inputs.h"
#include "tool/cli/cache/Relocation.h"
#include "tool/cli/cache/Store.h"
#include "tool/cli/report/Git.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Compression.h"

using namespace llvm;

namespace awaitlint::cli {

static constexpr StringLiteral Mark = "awaitlint part\n";

namespace {

class Writer {
public:
  void operator()(const std::string &Text) { appendArray(Bytes, Text); }
  void operator()(size_t Number) { (*this)(utostr(Number)); }
  void operator()(Job &Work) { (*this)(serialize(std::move(Work))); }
  void operator()(JobResult &Result) { (*this)(serialize(std::move(Result))); }
  void operator()(std::pair<const std::string, std::string> &Entry) {
    (*this)(Entry.first);
    (*this)(Entry.second);
  }
  void operator()(std::ranges::range auto &Items)
    requires(!std::is_convertible_v<decltype(Items), StringRef>)
  {
    (*this)(Items.size());
    for (auto &Each : Items)
      (*this)(Each);
  }

  std::string Bytes;
};

/// Trusts its input, which has passed the checksum.
class Reader {
public:
  explicit Reader(StringRef Bytes) : Input(Bytes, endianness::native) {}

  void operator()(std::string &Text) { Text = readText(Input); }
  void operator()(std::integral auto &Number) {
    size_t Read = 0;
    to_integer(readText(Input), Read);
    Number = Read;
  }
  void operator()(Job &Work) {
    cantFail(deserialize(readText(Input).str(), Work));
  }
  void operator()(JobResult &Result) {
    cantFail(deserialize(readText(Input), Result));
  }
  void operator()(std::map<std::string, std::string> &Entries) {
    for (size_t Left = read<size_t>(); Left != 0; --Left)
      (*this)(Entries[read<std::string>()]);
  }
  template <std::ranges::range Items> void operator()(Items &All) {
    for (size_t Left = read<size_t>(); Left != 0; --Left)
      All.insert(All.end(), read<typename Items::value_type>());
  }

private:
  template <typename T> T read() {
    T Value{};
    (*this)(Value);
    return Value;
  }

  BinaryStreamReader Input;
};

} // namespace

static auto pathSetsOf(Part &Contents) {
  Selection &Chosen = Contents.Chosen;
  return std::array{&Chosen.Sources,
                    &Chosen.Headers,
                    &Chosen.NamedSources,
                    &Chosen.Folders,
                    &Chosen.Unbuilt,
                    &Chosen.ExpectedHeaders,
                    &Contents.Planned.DeviceCode};
}

static auto pathMapsOf(Part &Contents) {
  return std::array{&Contents.Chosen.Unusable, &Contents.Planned.Unusable,
                    &Contents.Digests, &Contents.Texts};
}

static void visitFields(Part &Contents, auto &Visit) {
  Visit(Contents.Number);
  Visit(Contents.Count);
  Visit(Contents.Call);
  Visit(Contents.Commit);
  Visit(Contents.Root);
  Visit(Contents.Excluded);
  Visit(Contents.Chosen.ExcludedSources);
  Visit(Contents.Chosen.IsWhole);
  Visit(Contents.Planned.Jobs);
  Visit(Contents.Results);
  for (PathSet *Paths : pathSetsOf(Contents))
    Visit(*Paths);
  for (auto *Entries : pathMapsOf(Contents))
    Visit(*Entries);
}

void Part::moveTo(const std::string &NewRoot) {
  const auto Move = [&](std::string &Path) { movePath(Path, Root, NewRoot); };
  const auto MoveKeys = [&](auto &Table, auto KeyOf) {
    auto Old = std::exchange(Table, {});
    while (!Old.empty()) {
      auto Node = Old.extract(Old.begin());
      Move(KeyOf(Node));
      Table.insert(std::move(Node));
    }
  };
  for (PathSet *Paths : pathSetsOf(*this))
    MoveKeys(*Paths, [](auto &Node) -> auto & { return Node.value(); });
  for (auto *Entries : pathMapsOf(*this))
    MoveKeys(*Entries, [](auto &Node) -> auto & { return Node.key(); });
  for (Job &Work : Planned.Jobs) {
    Move(Work.File);
    Move(Work.Directory);
    for_each(concat<std::string>(Work.Siblings, Work.Models), Move);
    for (std::string &Argument : Work.Arguments)
      Argument = replaceFolder(Argument, Root, NewRoot);
  }
  for (JobResult &Result : Results)
    moveResult(Result, Root, NewRoot);
  Root = NewRoot;
}

/// Unlike a hash of the executable, its build ID outlasts an installation.
static Expected<std::string> describeBuild() {
  static const std::string Path = findOwnExecutable();
  auto Program = object::ObjectFile::createObjectFile(Path);
  if (!Program)
    return createFileError(Path, Program.takeError());
  return AWAITLINT_VERSION " (build " +
         toHex(object::getBuildID(Program->getBinary()), /*LowerCase=*/true) +
         ")";
}

static std::string checksum(StringRef Size, StringRef Packed) {
  return makeKey({Size.str(), digest(Packed)});
}

bool isPart(StringRef Bytes) { return Bytes.starts_with(Mark); }

Error writePart(Part Contents, StringRef Path) {
  Expected<std::string> Build = describeBuild();
  if (!Build)
    return Build.takeError();
  Writer Output;
  visitFields(Contents, Output);
  SmallVector<uint8_t> Packed;
  compression::zlib::compress(arrayRefFromStringRef(Output.Bytes), Packed,
                              compression::zlib::BestSpeedCompression);
  const std::string Size = utostr(Output.Bytes.size());
  return writeFile(Path,
                   (Mark + *Build + "\n" + checksum(Size, toStringRef(Packed)) +
                    " " + Size + "\n" + toStringRef(Packed))
                       .str());
}

Expected<Part> readPart(StringRef Path) {
  std::string Bytes, Own;
  if (Error E = joinErrors(readFile(Path).moveInto(Bytes),
                           describeBuild().moveInto(Own)))
    return E;
  if (!isPart(Bytes))
    return createStringError("'" + Path +
                             "' is not a part that a finished --shard wrote");
  const auto [Build, Rest] = StringRef(Bytes).substr(Mark.size()).split('\n');
  const auto [Frame, Packed] = Rest.split('\n');
  const auto [Sum, SizeText] = Frame.split(' ');
  if (!Packed.empty() && Build != Own)
    return createStringError("'" + Path + "' is from awaitlint " +
                             toUnicode(Build.take_front(80)) +
                             ", and this is " + Own);
  size_t Size = 0;
  SmallVector<uint8_t> Unpacked;
  if (Sum != checksum(SizeText, Packed) || !to_integer(SizeText, Size) ||
      errorToBool(compression::zlib::decompress(arrayRefFromStringRef(Packed),
                                                Unpacked, Size)))
    return createStringError("'" + Path + "' is damaged");
  Part Contents;
  Reader Input(toStringRef(Unpacked));
  visitFields(Contents, Input);
  return Contents;
}

std::string findCommit(StringRef Folder) {
  return StringRef(expectedToOptional(
                       runGit(Folder, {"rev-parse", "--verify", "HEAD"}))
                       .value_or(""))
      .trim()
      .str();
}

} // namespace awaitlint::cli
