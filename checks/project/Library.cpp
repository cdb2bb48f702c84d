//===--- Library.cpp - The bundles of a project ---------------------------===//

#include "checks/project/Library.h"
#include "checks/project/Bundle.h"
#include "llvm/Support/BinaryStreamReader.h"
#include "llvm/Support/xxhash.h"

namespace awaitlint {

template <typename T>
static void appendArray(std::string &Bytes, const std::vector<T> &Items) {
  const uint64_t Size = Items.size();
  Bytes.append(reinterpret_cast<const char *>(&Size), sizeof(Size));
  Bytes.append(reinterpret_cast<const char *>(Items.data()), Size * sizeof(T));
}

template <typename T>
static void readArray(llvm::BinaryStreamReader &Input,
                      llvm::ArrayRef<T> &Items) {
  uint64_t Size = 0;
  llvm::cantFail(Input.readInteger(Size));
  llvm::cantFail(Input.readArray(Items, Size));
}

std::string Library::pack(llvm::ArrayRef<Input> Inputs) {
  std::vector<Member> Members;
  std::vector<Entry> Entries;
  uint64_t Offset = 0;
  for (const auto &[Bundle, Configuration, IsOffered] : Inputs) {
    const unsigned Number = Members.size();
    Members.push_back(
        {Offset, Bundle.size(), Configuration, llvm::xxh3_64bits(Bundle)});
    Offset += Bundle.size();
    if (IsOffered)
      for (const auto &[Symbol, Position, Id] : readBundle(Bundle).Definitions)
        Entries.push_back({Symbol, Position, Number, Id});
  }
  std::ranges::sort(Entries, {}, [&](const Entry &Each) {
    const Member &From = Members[Each.Bundle];
    return std::tuple(Each.Symbol, From.Configuration, From.Digest);
  });

  std::string Bytes;
  appendArray(Bytes, Members);
  appendArray(Bytes, Entries);
  Bytes.reserve(Bytes.size() + Offset);
  for (const Input &Each : Inputs)
    Bytes += Each.Bundle;
  return Bytes;
}

Library::Library(llvm::StringRef Bytes) {
  llvm::BinaryStreamReader Input(Bytes, llvm::endianness::native);
  readArray(Input, Members);
  readArray(Input, Entries);
  Bundles = Bytes.drop_front(Input.getOffset());
}

const Library::Entry *Library::find(uint64_t Symbol,
                                    uint64_t Configuration) const {
  const auto Bodies =
      std::ranges::equal_range(Entries, Symbol, {}, &Entry::Symbol);
  if (Bodies.empty() || llvm::any_of(Bodies, [&](const Entry &Each) {
        return Each.Position != Bodies.front().Position;
      }))
    return nullptr;
  // A source that is built several times gives its symbols several bodies.
  const Entry *Alike = llvm::find_if(Bodies, [&](const Entry &Each) {
    return Members[Each.Bundle].Configuration == Configuration;
  });
  return Alike == Bodies.end() ? Bodies.begin() : Alike;
}

Library::Lookup Library::record(uint64_t Symbol, uint64_t Configuration) const {
  const Entry *Found = find(Symbol, Configuration);
  return {Symbol, Configuration,
          Found ? Members[Found->Bundle].Digest ^
                      Members[Found->Bundle].Configuration
                : 0};
}

} // namespace awaitlint
