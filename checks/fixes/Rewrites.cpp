//===--- Rewrites.cpp - The edits that a function allows ------------------===//

#include "checks/fixes/Rewrites.h"
#include "checks/fixes/WrittenBody.h"

namespace awaitlint {

std::vector<Rewrite> findRewrites(const clang::FunctionDecl &Decl,
                                  Classifier &Roles) {
  // The types in a template that nothing instantiates say too little.
  if (Decl.isDependentContext())
    return {};
  const WrittenBody Body(Decl, Roles);
  std::vector<Rewrite> Found;
  for (const auto Add : {addAwaits, addClosureKeepers, addCopies,
                         addGuardReleases, addTimeoutAborts})
    Add(Body, Found);
  return Found;
}

} // namespace awaitlint
