//===--- Rewrites.h - The edits that a function allows ----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FIXES_REWRITES_H
#define AWAITLINT_CHECKS_FIXES_REWRITES_H

#include "checks/graph/Rewrite.h"
#include "clang/AST/Decl.h"

namespace awaitlint {

class Classifier;
class WrittenBody;

/// Lists the edits whether or not anything is wrong. A check picks among them.
std::vector<Rewrite> findRewrites(const clang::FunctionDecl &Decl,
                                  Classifier &Roles);

void addAwaits(const WrittenBody &Body, std::vector<Rewrite> &Found);
void addClosureKeepers(const WrittenBody &Body, std::vector<Rewrite> &Found);
void addCopies(const WrittenBody &Body, std::vector<Rewrite> &Found);
void addGuardReleases(const WrittenBody &Body, std::vector<Rewrite> &Found);
void addTimeoutAborts(const WrittenBody &Body, std::vector<Rewrite> &Found);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FIXES_REWRITES_H
