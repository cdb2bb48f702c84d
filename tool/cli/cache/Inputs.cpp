//===--- Inputs.cpp - What a parse learnt from the disk -------------------===//

#include "tool/cli/cache/Inputs.h"
#include "tool/cli/Files.h"
#include "tool/cli/cache/Store.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace awaitlint::cli {

std::string replaceFolder(StringRef Text, StringRef From, StringRef To) {
  std::string Result;
  for (size_t At = 0; (At = Text.find(From)) != StringRef::npos;) {
    Result += Text.take_front(At);
    Text = Text.drop_front(At + From.size());
    Result += Text.empty() || Text.starts_with('/') ? To : From;
  }
  return Result += Text;
}

/// Hashes the very bytes that the parser gets.
class Inputs::RecordedFile : public vfs::File {
public:
  RecordedFile(std::unique_ptr<File> Real, std::string Path, Inputs &Log)
      : Real(std::move(Real)), Path(std::move(Path)), Log(Log) {}

  ErrorOr<vfs::Status> status() override { return Real->status(); }
  ErrorOr<std::string> getName() override { return Real->getName(); }
  std::error_code close() override { return Real->close(); }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size, bool NeedsNull,
                                                   bool IsVolatile) override {
    // A mapped file would change along with the disk.
    auto Buffer = Real->getBuffer(Name, Size, NeedsNull, /*IsVolatile=*/true);
    if (!Buffer) {
      Log.IsRepeatable = false;
      return Buffer;
    }
    const StringRef Text = (*Buffer)->getBuffer();
    Log.note(Question::Contents, Path, digest(Text));
    // An #include of an absolute path does not move with the checkout.
    if (Text.contains(Log.Root + "/"))
      Log.note(Question::Root, "", Log.Root);
    return Buffer;
  }

private:
  std::unique_ptr<File> Real;
  std::string Path;
  Inputs &Log;
};

class Inputs::Recorder : public vfs::ProxyFileSystem {
public:
  explicit Recorder(Inputs &Log)
      : ProxyFileSystem(vfs::getRealFileSystem()), Log(Log) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
    noteStatus(Path, static_cast<bool>(Status));
    return Status;
  }

  bool exists(const Twine &Path) override {
    return static_cast<bool>(status(Path));
  }

  std::error_code getRealPath(const Twine &Path,
                              SmallVectorImpl<char> &Real) override {
    const std::error_code Code = ProxyFileSystem::getRealPath(Path, Real);
    noteStatus(Path, !Code);
    return Code;
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto File = ProxyFileSystem::openFileForRead(Path);
    noteStatus(Path, static_cast<bool>(File));
    if (!File)
      return File;
    if (const ErrorOr<vfs::Status> Status = (*File)->status();
        !Status || Status->isOther())
      Log.IsRepeatable = false;
    return std::make_unique<RecordedFile>(std::move(*File), absolute(Path),
                                          Log);
  }

  vfs::directory_iterator dir_begin(const Twine &Folder,
                                    std::error_code &Code) override {
    const std::string Path = absolute(Folder);
    Log.note(Question::Listing, Path, Log.ask(Question::Listing, Path));
    return ProxyFileSystem::dir_begin(Folder, Code);
  }

private:
  std::string absolute(const Twine &Path) {
    SmallString<256> Result;
    Path.toVector(Result);
    if (makeAbsolute(Result))
      Log.IsRepeatable = false;
    return std::string(Result);
  }

  void noteStatus(const Twine &Written, bool WasFound) {
    const std::string Path = absolute(Written);
    const std::string Answer = Log.ask(Question::Status, Path);
    if (Answer.empty() == WasFound)
      Log.IsRepeatable = false;
    Log.note(Question::Status, Path, Answer);
  }

  Inputs &Log;
};

IntrusiveRefCntPtr<vfs::FileSystem> Inputs::record() {
  return makeIntrusiveRefCnt<Recorder>(*this);
}

const std::string &Inputs::resolveFolder(StringRef Folder) {
  const auto [Slot, IsNew] = RealFolders.try_emplace(Folder);
  if (IsNew)
    Slot->second = replaceFolder(canonicalPath(Folder), Root, AnyRoot);
  return Slot->second;
}

std::string Inputs::ask(Question Kind, const std::string &Path) {
  switch (Kind) {
  case Question::Status: {
    // Findings are reported by real paths, so where a link leads is an input.
    sys::fs::file_status Status;
    if (sys::fs::status(Path, Status, /*follow=*/false))
      return "";
    if (is_regular_file(Status))
      return "f" + resolveFolder(sys::path::parent_path(Path)) + "/" +
             sys::path::filename(Path).str();
    if (sys::fs::status(Path, Status))
      return "";
    return (is_directory(Status) ? "d" : "f") +
           replaceFolder(canonicalPath(Path), Root, AnyRoot);
  }
  case Question::Contents: {
    if (!sys::fs::is_regular_file(Path))
      return "";
    const auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false,
                                            /*IsVolatile=*/true);
    return File ? digest((*File)->getBuffer()) : "";
  }
  case Question::Listing: {
    std::vector<std::string> Names;
    std::error_code Code;
    for (sys::fs::directory_iterator Entry(Path, Code), End;
         Entry != End && !Code; Entry.increment(Code))
      Names.emplace_back(sys::path::filename(Entry->path()));
    sort(Names);
    return makeKey(Names);
  }
  case Question::Root:
    return Root;
  }
  llvm_unreachable("a manifest is read only by the build that wrote it");
}

void Inputs::note(Question Kind, StringRef Path, StringRef Answer) {
  note(to_underlying(Kind) + replaceFolder(Path, Root, AnyRoot), Answer);
}

void Inputs::note(StringRef Asked, StringRef Answer) {
  if (Answers.try_emplace(Asked, Answer).first->second != Answer)
    IsRepeatable = false;
}

void Inputs::add(const Inputs &Other) {
  for (const auto &[Asked, Answer] : Other.Answers)
    note(Asked, Answer);
}

// A manifest is "KEY SIZE " and then the compressed questions.

std::string Inputs::manifest() const {
  if (!IsRepeatable || Answers.empty())
    return "";
  auto Asked = to_vector(Answers.keys());
  sort(Asked);
  std::vector<std::string> Given;
  for (const StringRef Each : Asked)
    Given.push_back(Answers.lookup(Each));
  const std::string List = join(Asked, StringRef("\0", 1));
  SmallVector<uint8_t> Packed;
  compression::zlib::compress(arrayRefFromStringRef(List), Packed,
                              compression::zlib::BestSpeedCompression);
  return join_items(' ', makeKey(Given), utostr(List.size()),
                    toStringRef(Packed));
}

bool Inputs::confirm(StringRef Manifest) {
  const auto [Key, Rest] = Manifest.split(' ');
  const auto [SizeText, Packed] = Rest.split(' ');
  size_t Size = 0;
  SmallVector<uint8_t> List;
  if (!to_integer(SizeText, Size) ||
      errorToBool(compression::zlib::decompress(arrayRefFromStringRef(Packed),
                                                List, Size)))
    return false;
  std::vector<std::string> Given;
  for (const StringRef Asked : split(toStringRef(List), '\0')) {
    const auto [Slot, IsNew] = Answers.try_emplace(Asked);
    if (IsNew)
      Slot->second = ask(static_cast<Question>(Asked.front()),
                         replaceFolder(Asked.drop_front(), AnyRoot, Root));
    Given.push_back(Slot->second);
  }
  return makeKey(Given) == Key;
}

} // namespace awaitlint::cli
