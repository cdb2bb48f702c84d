//===--- HandleUse.h - What a function does with a frame --------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_MODEL_INFERENCE_HANDLEUSE_H
#define AWAITLINT_CHECKS_MODEL_INFERENCE_HANDLEUSE_H

#include "clang/AST/Decl.h"
#include "llvm/ADT/SetVector.h"
#include <map>

namespace awaitlint {

class Classifier;

/// What happens to a coroutine's frame, of which a function is given the handle
/// or the owner.
struct HandleUse {
  bool Resumes = false;
  /// The handle goes to a queue, or to code that is out of sight.
  bool Schedules = false;
  /// The owner gives the handle up.
  bool Releases = false;
  /// The owner moves into a container.
  bool IsStored = false;
  bool IsReturned = false;
  /// Always, if there is a frame, and on some path.
  bool Destroys = false;
  bool MayDestroy = false;
  bool AsksIfDone = false;
  /// It goes to a coroutine, or to a function with an entry. The analysis
  /// follows both itself.
  bool IsPassedOn = false;
  /// The function polls, blocks, or ends the program.
  bool Waits = false;
  bool StartsThread = false;
  /// The members of the frame's promise that are called, and return nothing.
  llvm::SmallSetVector<const clang::FunctionDecl *, 1> Commands;
};

/// Follows a handle through a body and its callees, with no regard to order.
class HandleUses {
public:
  explicit HandleUses(Classifier &Roles) : Roles(Roles) {}

  /// Bit N of \p Given stands for parameter N, of which 0 is `this`. Gives
  /// nothing if the body is out of sight.
  std::optional<HandleUse> of(const clang::FunctionDecl *Function,
                              uint32_t Given);

  /// The definition of \p Function, if its body is the same with the parser's
  /// shortcuts as without.
  const clang::FunctionDecl *bodyOf(const clang::FunctionDecl *Function);

private:
  Classifier &Roles;
  std::map<std::pair<const clang::FunctionDecl *, uint32_t>, HandleUse> Known;
};

/// Whether a value of \p Type is a coroutine's handle, or has one in it.
bool holdsHandle(clang::QualType Type);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_MODEL_INFERENCE_HANDLEUSE_H
