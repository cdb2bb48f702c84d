//===--- Files.cpp - Whole files and their paths --------------------------===//

#include "tool/cli/Files.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include <filesystem>

using namespace llvm;

namespace awaitlint::cli {

Expected<std::string> readFile(const Twine &Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  return (*File)->getBuffer().str();
}

std::string peekFile(const Twine &Path) {
  if (!sys::fs::is_regular_file(Path))
    return "";
  return expectedToOptional(readFile(Path)).value_or("");
}

static Error writeAll(int Descriptor, StringRef Contents) {
  raw_fd_ostream Stream(Descriptor, /*shouldClose=*/true);
  Stream << Contents;
  Stream.close();
  const std::error_code Code = Stream.error();
  Stream.clear_error();
  return errorCodeToError(Code);
}

static Error replaceFile(const std::string &Path, StringRef Contents) {
  // A device or a pipe is written to, never replaced.
  if (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path)) {
    int Descriptor = -1;
    if (const std::error_code Code =
            sys::fs::openFileForWrite(Path, Descriptor))
      return errorCodeToError(Code);
    return writeAll(Descriptor, Contents);
  }

  const std::string Target = canonicalPath(Path);
  // LLVM's TempFile would replace each '%' in the name of a folder.
  int Descriptor = -1;
  const std::string Temporary =
      Target + ".tmp" + std::to_string(sys::Process::getProcessId());
  if (const std::error_code Code = sys::fs::openFileForWrite(
          Temporary, Descriptor, sys::fs::CD_CreateNew))
    return errorCodeToError(Code);
  const FileRemover Remover(Temporary);
  sys::RemoveFileOnSignal(Temporary);
  const scope_exit Forget([&] { sys::DontRemoveFileOnSignal(Temporary); });

  if (Error E = writeAll(Descriptor, Contents))
    return E;
  if (const ErrorOr<sys::fs::perms> Old = sys::fs::getPermissions(Target))
    if (const std::error_code Code = sys::fs::setPermissions(Temporary, *Old))
      return errorCodeToError(Code);
  return errorCodeToError(sys::fs::rename(Temporary, Target));
}

Error writeFile(const Twine &Path, StringRef Contents) {
  if (Error E = replaceFile(Path.str(), Contents))
    return createStringError("cannot write '" + Path +
                             "': " + toString(std::move(E)));
  return Error::success();
}

StringRef dropByteOrderMark(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

std::string toUnicode(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

std::string canonicalPath(const Twine &Path) {
  // LLVM's real_path has no answer for a file that is missing.
  std::error_code Code;
  const std::filesystem::path Absolute =
      std::filesystem::absolute(Path.str(), Code);
  const std::filesystem::path Canonical =
      std::filesystem::weakly_canonical(Absolute, Code);
  return Code ? Absolute : Canonical;
}

unsigned countCharacters(StringRef Text) {
  unsigned Count = 0;
  for (; !Text.empty(); ++Count) {
    const bool IsValid =
        isLegalUTF8Sequence(Text.bytes_begin(), Text.bytes_end());
    Text = Text.drop_front(IsValid ? getNumBytesForUTF8(Text[0]) : 1);
  }
  return Count;
}

std::string toUriPath(StringRef Path) {
  std::string Uri;
  for (const char Byte : Path)
    if (isAlnum(Byte) || StringRef("/-._~").contains(Byte))
      Uri += Byte;
    else
      Uri += "%" + toHex(StringRef(&Byte, 1));
  return Uri;
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.starts_with('/'));
}

StringRef relativePath(StringRef Path, StringRef Folder) {
  return isWithin(Path, Folder) ? Path.substr(Folder.size()).ltrim('/') : Path;
}

} // namespace awaitlint::cli
