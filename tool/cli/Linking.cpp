//===--- Linking.cpp - Solves each file with the others -------------------===//

#include "tool/cli/Linking.h"
#include "checks/project/Bundle.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace awaitlint::cli {

static uint64_t hashMacros(const Job &Work) {
  std::set<std::string> Macros;
  for (const auto &[Flag, Next] :
       zip(Work.Arguments, drop_begin(Work.Arguments)))
    if (Flag.starts_with("-D") || Flag.starts_with("/D"))
      Macros.insert(Flag.size() == 2 ? Next : Flag.substr(2));
  return xxh3_64bits(join(Macros, "\n"));
}

Error solveTogether(Runner &Workers, ArrayRef<Job> Jobs,
                    MutableArrayRef<std::optional<JobResult>> Parsed,
                    function_ref<void(const Job &, Error)> Fail) {
  std::vector<Library::Input> Inputs;
  std::vector<Job> Solving;
  std::vector<size_t> Numbers;
  for (const auto &[Number, Work, Result] : enumerate(Jobs, Parsed)) {
    if (!Result || Result->Bundle.empty())
      continue;
    if (readBundle(Result->Bundle).HasRoots) {
      Job &Added = Solving.emplace_back(Work);
      Added.Solves = Inputs.size();
      Added.Spellings = Result->Spellings;
      Numbers.push_back(Number);
    }
    // What a broken AST lacks must not mislead other files.
    Inputs.push_back(
        {Result->Bundle, hashMacros(Work), Result->Errors.empty()});
  }
  const std::string Bundles = Library::pack(Inputs);

  return Workers.solve(
      Solving, Bundles, [&](size_t Index, Expected<JobResult> Solved) {
        std::optional<JobResult> &Whole = Parsed[Numbers[Index]];
        if (!Solved) {
          Whole.reset();
          return Fail(Solving[Index], Solved.takeError());
        }
        append_range(Whole->Findings, Solved->Findings);
        append_range(Whole->Errors, Solved->Errors);
        append_range(Whole->Silenced, Solved->Silenced);
        Whole->Work = std::move(Solved->Work);
        Whole->Unknown = std::move(Solved->Unknown);
        Whole->Dump += Solved->Dump;
      });
}

} // namespace awaitlint::cli
