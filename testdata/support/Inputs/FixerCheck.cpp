//===--- FixerCheck.cpp - A check whose fixes the tests choose ------------===//
//
// Tests how fixes are carried and applied, apart from what any real check
// offers. A macro `#define REPLACE_WITH_x` is reported and renamed to `x`; see
// MacroDefined for the others.
//
//===----------------------------------------------------------------------===//

#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace clang::tidy;

namespace {

class MacroWatcher : public PPCallbacks {
public:
  MacroWatcher(ClangTidyCheck &Check, Preprocessor &PP)
      : Check(Check), PP(PP) {}

  void MacroDefined(const Token &Name, const MacroDirective *Macro) override {
    StringRef Text = Name.getIdentifierInfo()->getName();
    const SourceLocation Where = Name.getLocation();
    auto Rename = [&](const Twine &New) {
      return FixItHint::CreateReplacement(Where, New.str());
    };
    if (Text.consume_front("REPLACE_WITH_")) {
      Check.diag(Where, "rename") << Rename(Text);
    } else if (Text.consume_front("SUGGEST_")) {
      Check.diag(Where, "suggest");
      Check.diag(Where, "perhaps", DiagnosticIDs::Note) << Rename(Text);
    } else if (Text == "COPY_VALUE") {
      const Token &Value = Macro->getMacroInfo()->tokens().front();
      Check.diag(Where, "copy") << Rename("FIRST " + PP.getSpelling(Value) +
                                          "\r\n#define SECOND");
    } else if (Text == "NAME_AFTER_SOURCE") {
      const SourceManager &Sources = PP.getSourceManager();
      const StringRef Source = Sources.getFilename(
          Sources.getLocForStartOfFile(Sources.getMainFileID()));
      Check.diag(Where, "name") << Rename(llvm::sys::path::stem(Source));
    }
  }

private:
  ClangTidyCheck &Check;
  Preprocessor &PP;
};

class FixerCheck : public ClangTidyCheck {
public:
  using ClangTidyCheck::ClangTidyCheck;

  void registerPPCallbacks(const SourceManager &Sources, Preprocessor *PP,
                           Preprocessor *Expander) override {
    PP->addPPCallbacks(std::make_unique<MacroWatcher>(*this, *PP));
  }
};

class FixerModule : public ClangTidyModule {
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    Factories.registerCheck<FixerCheck>("async-test-fixer");
  }
};

} // namespace

static ClangTidyModuleRegistry::Add<FixerModule> Module("fixer-module",
                                                        "For tests.");
