//===--- CheckSelection.cpp - Which checks run ----------------------------===//

#include "tool/cli/project/CheckSelection.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang::tidy;
using namespace llvm;

namespace awaitlint::cli {

std::vector<std::string> getRegisteredChecks() {
  ClangTidyCheckFactories Factories;
  for (const auto &Module : ClangTidyModuleRegistry::entries())
    Module.instantiate()->addCheckFactories(Factories);

  std::vector<std::string> Names;
  for (const auto &Factory : Factories)
    Names.emplace_back(Factory.getKey());
  sort(Names);
  return Names;
}

CheckSelection::CheckSelection()
    : Known(getRegisteredChecks()), Enabled(Known) {}

Error CheckSelection::applyConfiguration(StringRef Globs) {
  return apply(Globs, "async-");
}

Error CheckSelection::applyCommandLine(StringRef Globs) {
  return apply(Globs, "");
}

Error CheckSelection::apply(StringRef Globs, StringRef Prefix) {
  const GlobList List(Globs);
  bool TurnsOn = false;
  for (const auto &Glob : List.getItems()) {
    if (Glob.Text.empty() || !Glob.Text.starts_with(Prefix))
      continue;
    auto Matches = [&](StringRef Name) { return Glob.Regex.match(Name); };
    if (none_of(Known, Matches))
      return createStringError("unknown check '" + Glob.Text +
                               "'; the checks are " + join(Known, ", "));
    if (Glob.IsPositive)
      TurnsOn = true;
    else
      erase_if(Enabled, Matches);
  }

  if (TurnsOn) {
    Enabled = Known;
    erase_if(Enabled, [&](StringRef Name) { return !List.contains(Name); });
  }
  return Error::success();
}

std::string CheckSelection::toGlobs() const {
  return "-*," + join(Enabled, ",");
}

} // namespace awaitlint::cli
