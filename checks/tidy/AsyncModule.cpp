//===--- AsyncModule.cpp - Registers the checks with clang-tidy -----------===//

#include "checks/tidy/AsyncCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/Basic/ParsedAttrInfo.h"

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

/// awaitlint/annotations.h asks whether the parser knows this attribute. To
/// define __clang_analyzer__ instead would change the code of some libraries.
struct AnnotationsWanted : clang::ParsedAttrInfo {
  AnnotationsWanted() {
    static constexpr Spelling Names[] = {
        {clang::AttributeCommonInfo::AS_GNU, "awaitlint_reads_annotations"}};
    Spellings = Names;
  }
};

} // namespace

static const clang::ParsedAttrInfoRegistry::Add<AnnotationsWanted>
    Attribute("awaitlint", "Turns awaitlint's annotations on");

static const clang::tidy::ClangTidyModuleRegistry::Add<AsyncModule>
    Registration("async-module", "Finds hazards in coroutine code.");

} // namespace awaitlint
