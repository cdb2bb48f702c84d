//===--- Linker.h - Finds bodies in other files -----------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_PROJECT_LINKER_H
#define AWAITLINT_CHECKS_PROJECT_LINKER_H

#include "checks/project/Bundle.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include <set>

namespace awaitlint {

/// Numbers functions, and gives one that is only declared the body that a
/// bundle defines under its symbol.
class Linker : public FunctionSource {
public:
  /// Adds a bundle, and returns its roots. Bundles that were compiled with the
  /// same macros share a \p Configuration.
  llvm::Expected<std::vector<FunctionId>>
  load(llvm::StringRef Bytes, LocationOf Location, unsigned Configuration = 0);

  const Function &function(FunctionId Id) override { return *slot(Id).Graph; }
  FunctionId definitionOf(FunctionId Id) override;
  PlaceTable &places() override { return Places; }

  bool isLoaded(FunctionId Id) { return slot(Id).Origin.has_value(); }
  /// The loaded functions that \p Matches accepts, and all that lead to them.
  llvm::DenseSet<FunctionId>
  findCallers(llvm::function_ref<bool(FunctionId)> Matches);
  /// The bundles, by the order of loading, with a body that \p Roots lead to.
  std::vector<unsigned> findBundlesBelow(llvm::ArrayRef<FunctionId> Roots);
  bool haveOneOrigin(FunctionId Left, FunctionId Right) {
    return slot(Left).Origin == slot(Right).Origin;
  }
  bool hasBody(FunctionId Id) { return slot(Id).HasBody; }
  /// The highest limit on steps that a loaded file was analysed with.
  uint64_t maxSteps() const;

  /// Whether definitionOf() looks in the bundles.
  bool IsLinking = true;

protected:
  struct Slot {
    std::string Symbol;
    std::optional<Function> Graph = {};
    bool HasBody = false;
    /// The bundle that it came from.
    std::optional<unsigned> Origin = {};
  };

  Slot &slot(FunctionId Id) { return Slots[Id - 1]; }
  FunctionId add(Slot New);

private:
  PlaceTable Places;
  std::deque<Slot> Slots;
  std::deque<Bundle> Bundles;
  std::vector<unsigned> Configurations;
  /// A source that is built several times gives a symbol several bodies.
  llvm::StringMap<llvm::SmallVector<FunctionId, 1>> Definitions;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_PROJECT_LINKER_H
