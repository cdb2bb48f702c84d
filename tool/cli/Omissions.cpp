//===--- Omissions.cpp - Accounts for the code that a run did not lint ----===//

#include "tool/cli/Omissions.h"
#include "tool/cli/Files.h"
#include "tool/cli/project/FileKinds.h"
#include "llvm/ADT/SetOperations.h"

namespace awaitlint::cli {

void Omissions::add(const std::string &File, Omission Reason) {
  if (!Excluded.contains(File))
    Known.try_emplace(File, Reason);
}

void Omissions::add(const JobResult &Result) {
  for (const std::string &File : Result.SystemHeaders)
    add(File, Omission::SystemHeader);
  for (const std::string &File : Result.LibraryHeaders)
    add(File, Omission::LibraryHeader);
  for (const std::string &File : Result.VendoredHeaders)
    add(File, Omission::VendoredHeader);
  Instantiated.insert(Result.Instantiated.begin(), Result.Instantiated.end());
  for (const Span &Body : Result.Uninstantiated)
    if (isWithin(Body.File, Root) && !Excluded.contains(Body.File) &&
        isOfInterest(Body.File))
      Uninstantiated.insert(Body);
}

std::set<Span> Omissions::listUninstantiated() const {
  return llvm::set_difference(Uninstantiated, Instantiated);
}

std::map<std::string, Omission>
Omissions::list(const std::set<std::string> &Reached, bool IsComplete) const {
  std::map<std::string, Omission> Result;
  // A system header of one source may be an ordinary header of another.
  for (const auto &[File, Reason] : Known)
    if (isOfInterest(File) &&
        (Reason != Omission::SystemHeader || !Reached.contains(File)))
      Result.try_emplace(File, Reason);
  for (const std::string &File : Chosen.Unbuilt)
    if (!Reached.contains(File) && isOfInterest(File))
      Result.try_emplace(File, Changed ? Omission::ChangedUnbuilt
                                       : Omission::Unbuilt);
  for (const std::string &File : Chosen.ExpectedHeaders)
    if (IsComplete && !Reached.contains(File) && isOfInterest(File) &&
        fileHasCoroutine(File))
      Result.try_emplace(File, Omission::Unincluded);
  return Result;
}

} // namespace awaitlint::cli
