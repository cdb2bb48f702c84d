//===--- Library.h - The bundles of a project -------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_PROJECT_LIBRARY_H
#define AWAITLINT_CHECKS_PROJECT_LIBRARY_H

#include "checks/graph/CallSite.h"
#include "llvm/ADT/ArrayRef.h"

namespace awaitlint {

/// A view of one block of bytes, of which a worker maps in only what it reads.
/// No answer depends on the order of the bundles.
class Library {
public:
  struct Input {
    llvm::StringRef Bundle;
    /// The same for files that are compiled with the same macros.
    uint64_t Configuration = 0;
    /// Whether other files may call its functions.
    bool IsOffered = true;
  };
  static std::string pack(llvm::ArrayRef<Input> Inputs);

  explicit Library(llvm::StringRef Bytes);

  struct Member {
    uint64_t Offset, Size, Configuration, Digest;
  };
  const Member &member(unsigned Number) const { return Members[Number]; }
  llvm::StringRef bundle(unsigned Number) const {
    return Bundles.substr(Members[Number].Offset, Members[Number].Size);
  }

  struct Entry {
    uint64_t Symbol, Position, Holder;
    unsigned Bundle;
    FunctionId Id;
  };
  /// Each function under \p Symbol, as a caller with \p Configuration gets it.
  llvm::SmallVector<const Entry *, 1> find(uint64_t Symbol,
                                           uint64_t Configuration) const;

  /// What find() was asked, and a digest of its answer.
  struct Lookup {
    uint64_t Symbol = 0, Configuration = 0, Answer = 0;
    bool operator==(const Lookup &) const = default;
  };
  Lookup record(uint64_t Symbol, uint64_t Configuration) const;

private:
  llvm::ArrayRef<Member> Members;
  /// Sorted by symbol.
  llvm::ArrayRef<Entry> Entries;
  llvm::StringRef Bundles;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_PROJECT_LIBRARY_H
