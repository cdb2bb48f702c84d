//===--- AsyncModule.cpp - Makes the checks known to clang-tidy -----------===//

#include "checks/rules/AsyncCheck.h"

namespace awaitlint {
namespace {

class AsyncModule : public clang::tidy::ClangTidyModule {
public:
  void addCheckFactories(CheckFactories &Factories) override {
    addAwaitAfterCompletion(Factories);
    addBlockingCall(Factories);
    addCallWithoutReady(Factories);
    addCancelUnsafeSelect(Factories);
    addDanglingBorrow(Factories);
    addDiscardedTask(Factories);
    addFuturelock(Factories);
    addLockAcrossAwait(Factories);
    addThreadLocalAcrossAwait(Factories);
    addTimeoutDropsHandle(Factories);
    addUnboundedSpawn(Factories);
  }
};

} // namespace

static const clang::tidy::ClangTidyModuleRegistry::Add<AsyncModule>
    Registration("async-module", "Finds hazards in coroutine code.");

} // namespace awaitlint
