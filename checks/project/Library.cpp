//===--- Library.cpp - The bundles of a project ---------------------------===//

#include "checks/project/Library.h"
#include "checks/project/Bundle.h"
#include "checks/project/PackedArrays.h"
#include "llvm/Support/xxhash.h"

namespace awaitlint {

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
      for (const auto &[Symbol, Position, Id, Holder] :
           readBundle(Bundle).Definitions)
        Entries.push_back({Symbol, Position, Holder, Number, Id});
  }
  std::ranges::sort(Entries, {}, [&](const Entry &Each) {
    const Member &From = Members[Each.Bundle];
    return std::tuple(Each.Symbol, Each.Position, Each.Holder,
                      From.Configuration, From.Digest);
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

llvm::SmallVector<const Library::Entry *, 1>
Library::find(uint64_t Symbol, uint64_t Configuration) const {
  llvm::SmallVector<const Entry *, 1> Found;
  for (const Entry &Each :
       std::ranges::equal_range(Entries, Symbol, {}, &Entry::Symbol))
    if (Found.empty() || Found.back()->Position != Each.Position ||
        Found.back()->Holder != Each.Holder)
      Found.push_back(&Each);
    // A source that is built several times gives its symbols several bodies.
    else if (Members[Found.back()->Bundle].Configuration != Configuration &&
             Members[Each.Bundle].Configuration == Configuration)
      Found.back() = &Each;
  return Found;
}

Library::Lookup Library::record(uint64_t Symbol, uint64_t Configuration) const {
  uint64_t Answer = 0;
  for (const Entry *Each : find(Symbol, Configuration))
    Answer +=
        Members[Each->Bundle].Digest ^ Members[Each->Bundle].Configuration;
  return {Symbol, Configuration, Answer};
}

} // namespace awaitlint
