//===--- Fixes.cpp - Applies the edits that findings offer ----------------===//

#include "tool/cli/report/Fixes.h"
#include "tool/cli/Files.h"
#include "llvm/Support/xxhash.h"
#include <map>
#include <set>

using namespace llvm;

namespace awaitlint::cli {

/// Two findings may ask for the same edit. Of two that differ and start at one
/// place, nobody knows which goes first.
static bool conflict(const Edit &Left, const Edit &Right) {
  const Span &A = Left.Where, &B = Right.Where;
  return A.File == B.File && Left != Right &&
         (A.Begin == B.Begin || (A.Begin < B.End && B.Begin < A.End));
}

Expected<unsigned> applyFixes(ArrayRef<Finding> Findings) {
  std::set<Edit> Accepted;
  unsigned Fixed = 0;
  for (const Finding &Found : Findings) {
    auto Conflicts = [&](const Edit &New) {
      return any_of(Accepted,
                    [&](const Edit &Old) { return conflict(Old, New); });
    };
    if (Found.Fix.empty() || any_of(Found.Fix, Conflicts))
      continue;
    Accepted.insert(Found.Fix.begin(), Found.Fix.end());
    ++Fixed;
  }

  std::map<std::string, std::string> Files;
  for (const Edit &Next : Accepted) {
    const auto [File, IsFirst] = Files.try_emplace(Next.Where.File);
    if (IsFirst)
      if (Error E = readFile(File->first).moveInto(File->second))
        return E;
    if (xxh3_64bits(File->second) != Next.FileHash)
      return createStringError("'" + File->first +
                               "' changed during the run; nothing was fixed");
  }
  // From the end, so that the offsets still to come stay right.
  for (const Edit &Next : reverse(Accepted)) {
    const Span &Where = Next.Where;
    Files[Where.File].replace(Where.Begin.Offset,
                              Where.End.Offset - Where.Begin.Offset, Next.Text);
  }
  for (const auto &[Path, Text] : Files)
    if (Error E = writeFile(Path, Text))
      return E;
  return Fixed;
}

} // namespace awaitlint::cli
