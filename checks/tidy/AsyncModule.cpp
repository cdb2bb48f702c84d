//===--- AsyncModule.cpp - Registers the checks with clang-tidy -----------===//

#include "checks/tidy/AsyncCheck.h"
#include "clang-tidy/ClangTidyModule.h"

namespace awaitlint {

namespace {

class AsyncModule : public clang::tidy::ClangTidyModule {
public:
  void
  addCheckFactories(clang::tidy::ClangTidyCheckFactories &Factories) override {
    for (const Rule &Each : Rules)
      Factories.registerCheckFactory(
          Each.Name,
          [&Each](llvm::StringRef, clang::tidy::ClangTidyContext *Context) {
            return std::make_unique<AsyncCheck>(Each, Context);
          });
  }
};

} // namespace

static const clang::tidy::ClangTidyModuleRegistry::Add<AsyncModule>
    Registration("async-module", "Finds hazards in coroutine code.");

} // namespace awaitlint
