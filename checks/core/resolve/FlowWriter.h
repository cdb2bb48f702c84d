//===--- FlowWriter.h - Appends actions to a flow ---------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_RESOLVE_FLOWWRITER_H
#define AWAITLINT_CHECKS_CORE_RESOLVE_FLOWWRITER_H

#include "checks/core/Flows.h"

namespace awaitlint {

/// The nodes that the next action follows, and what is known after them.
struct Path {
  llvm::SmallVector<NodeId, 2> Tails;
  Memory Known;

  bool isLive() const { return !Tails.empty(); }
  void merge(const Path &Other);
};

/// Writes one path at a time. Nothing is written on a path that has ended.
class FlowWriter {
public:
  using Procedure = llvm::function_ref<void()>;

  FlowWriter(Flows &All, Flow &Out)
      : All(All), Out(Out), Graph(Out.Graph), Functions(All.functions()) {}

  Flows &All;
  Flow &Out;
  const Function &Graph;
  FunctionSource &Functions;
  Path Now;
  /// Where exceptions go, and whether the program can see them there.
  Path *Handler = nullptr;
  bool IsCaught = false;
  /// The event being resolved.
  unsigned Event = 0;

  Memory &known() { return Now.Known; }
  Trail here() const { return here(Graph.Events[Event].Loc); }
  Trail here(clang::SourceLocation Loc) const;
  NodeId nextNode() const { return Out.Nodes.size(); }
  Place root(PathStep Root, unsigned Number = 0) const {
    return Functions.places().root(Root, Number);
  }
  /// A local that the source doesn't have. It must end within the event.
  Place newScratch();
  /// A copy of \p Items that lasts as long as the flow.
  template <typename Range> auto keep(const Range &Items) {
    return llvm::ArrayRef(Items).copy(Out.Arena);
  }

  void emit(const Action &What, Trail At = {});
  void link(llvm::ArrayRef<NodeId> Tails, NodeId Next);

  /// Writes each of \p Count alternatives, and joins them.
  void choose(size_t Count, llvm::function_ref<void(size_t)> Write);
  /// Adds a path on which an exception is thrown here. This one goes on.
  void mayRaise(action::Evidence Why, Trail At = {});
  /// Hands this path to the handler.
  void unwind();
  /// Writes \p Body, and returns the path that its exceptions take.
  Path catching(Procedure Body, bool Observes);
  /// Writes \p Body as the path of another task, and returns its nodes.
  Span aside(action::BeginTask Kind, Procedure Body);

  // These tell callers what the function does to their objects.
  void noteNeeded(Place At) { note(Out.Outside.Needed, At); }
  void noteOverwritten(Place At) { note(Out.Outside.Overwritten, At); }
  void noteEscaped(Place At) { note(Out.Outside.Escaped, At); }

private:
  static void note(llvm::SetVector<Place> &Set, Place At);

  unsigned Scratches = 0;
  uint8_t TaskDepth = 0;
  bool IsInPreview = false;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_RESOLVE_FLOWWRITER_H
