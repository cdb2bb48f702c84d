//===--- PackedArrays.h - Arrays that are read in place ---------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_PROJECT_PACKEDARRAYS_H
#define AWAITLINT_CHECKS_PROJECT_PACKEDARRAYS_H

#include "llvm/Support/BinaryStreamReader.h"
#include <string>

namespace awaitlint {

template <typename Range>
void appendArray(std::string &Bytes, const Range &Items) {
  const uint64_t Size = Items.size();
  Bytes.append(reinterpret_cast<const char *>(&Size), sizeof(Size));
  Bytes.append(reinterpret_cast<const char *>(Items.data()),
               Size * sizeof(*Items.data()));
}

template <typename T>
void readArray(llvm::BinaryStreamReader &Input, llvm::ArrayRef<T> &Items) {
  uint64_t Size = 0;
  llvm::cantFail(Input.readInteger(Size));
  llvm::cantFail(Input.readArray(Items, Size));
}

inline llvm::StringRef readText(llvm::BinaryStreamReader &Input) {
  llvm::ArrayRef<char> Text;
  readArray(Input, Text);
  return {Text.data(), Text.size()};
}

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_PROJECT_PACKEDARRAYS_H
