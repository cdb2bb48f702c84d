//===--- Linker.h - The graphs that one file leads to -----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_PROJECT_LINKER_H
#define AWAITLINT_CHECKS_PROJECT_LINKER_H

#include "checks/core/Summaries.h"
#include "checks/project/Bundle.h"
#include "checks/project/Library.h"
#include <deque>

namespace awaitlint {

/// Gives a function that a file only declares the body that another defines.
/// It reads each bundle and each graph when that is first needed.
class Linker final : public FunctionSource {
public:
  /// \p Own is the bundle of the file that is linted.
  Linker(const Library &All, unsigned Own, SourceEntries &Sources);

  std::vector<FunctionId> findRoots();
  llvm::ArrayRef<EnclosingFunction> outline() {
    return Own.Reader.load(Own.Contents.Outline);
  }
  /// The findings stay as they are while the library gives these answers.
  llvm::ArrayRef<Library::Lookup> lookups() const { return Lookups; }

  const Function &function(FunctionId Id) override;
  FunctionId definitionOf(FunctionId Id) override;
  bool isOwn(FunctionId Id) override { return Slots[Id - 1].From == &Own; }
  std::vector<Mention> mentionsOf(unsigned Number) override;
  PlaceTable &places() override { return Places; }

private:
  struct Loaded {
    Loaded(Linker &Owner, unsigned Number);

    BundleReader Reader;
    Bundle Contents;
    uint64_t Configuration;
    /// What is added to the numbers of its functions.
    FunctionId Base;
  };

  struct Slot {
    Loaded *From;
    BundledFunction *Entry;
    std::optional<FunctionId> Definition = {};
  };

  Loaded &load(unsigned Number);
  bool leadsToWork(FunctionId Id);

  const Library &All;
  SourceEntries &Sources;
  PlaceTable Places;
  std::deque<Slot> Slots;
  std::map<unsigned, Loaded> Bundles;
  Loaded &Own;
  std::vector<Library::Lookup> Lookups;
  Summaries<FunctionId, bool> Working;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_PROJECT_LINKER_H
