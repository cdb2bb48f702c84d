//===--- Core.h - What every check may ask ----------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_CORE_H
#define AWAITLINT_CHECKS_CORE_CORE_H

#include "checks/core/Control.h"
#include "checks/core/Flows.h"
#include "checks/core/Footprint.h"

namespace awaitlint {

/// The flows below some roots, and what is known of them. Nothing here depends
/// on which checks run.
class Core {
public:
  Core(Flows &All, llvm::ArrayRef<FunctionId> Roots);

  Flows &All;
  /// The objects whose values a call reads or writes.
  Footprint Values;
  /// For tests: is told each mark that comes to a node, in the function that
  /// made it or a caller, whatever the scalars are.
  std::function<void(Point, llvm::StringRef)> Observer;

  /// Every flow that a root leads to, callees first, and a generic one before
  /// the others of its function.
  llvm::ArrayRef<const Flow *> flows() const { return Reached; }
  /// The generic flows among them in which findings are wanted.
  llvm::ArrayRef<const Flow *> ownFlows() const { return Own; }
  bool isOwn(const Function &Graph) const { return OwnGraphs.contains(&Graph); }
  bool hasBelow(const Flow &Root, ActionKinds Kinds) {
    return (All.kindsBelow(Root) & Kinds).any();
  }

  /// The calls of \p Callee that can run.
  llvm::ArrayRef<Point> callersOf(const Flow &Callee) const;
  /// Whether \p Each stands for no run, since all callers give its function
  /// more than it assumes.
  bool isShadowed(const Flow &Each) const {
    return !Called.contains(&Each) && CalledGraphs.contains(&Each.Graph);
  }
  /// Whether each of the two functions may lead to a call of the other.
  bool areRecursive(const Function &Left, const Function &Right) const {
    return Components.lookup(&Left) == Components.lookup(&Right);
  }

  const Control &controlOf(const Flow &In) {
    return Controls.try_emplace(&In, In).first->second;
  }
  PlaceTable &places() { return All.functions().places(); }
  Place nowhere() { return places().root(PathStep::Nowhere); }

private:
  std::vector<const Flow *> Reached;
  std::vector<const Flow *> Own;
  llvm::DenseSet<const Function *> OwnGraphs;
  llvm::DenseSet<const Flow *> Called;
  llvm::DenseSet<const Function *> CalledGraphs;
  llvm::DenseMap<const Flow *, std::vector<Point>> Callers;
  llvm::DenseMap<const Function *, unsigned> Components;
  std::map<const Flow *, Control> Controls;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_CORE_H
