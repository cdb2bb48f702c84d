#include <awaitlint/rt/select.h>

#include "scheduler/environment.h"

#include <awaitlint/rt/errors.h>

namespace awaitlint::rt::detail {
namespace {

using Branches = std::span<BranchBase* const>;

/// Null if the branch is disabled, as a finished fuse is.
Operation* live_contender(BranchBase& branch, Context& context) {
  Operation* const contender = branch.contender();
  if (!contender || !Protocol::is_spent(*contender))
    return contender;
  Protocol::require_pollable(*contender, context);
  return nullptr;
}

std::optional<std::size_t> find_winner(Branches branches, std::size_t start,
                                       bool ends_in_else, Context& context) {
  // A finished operand fails the select whichever branch would have won.
  for (BranchBase* branch : branches)
    live_contender(*branch, context);

  bool waits = false;
  for (std::size_t step = 0; step < branches.size(); ++step) {
    const std::size_t index = (start + step) % branches.size();
    Operation* const contender = live_contender(*branches[index], context);
    if (!contender)
      continue;
    if (!Protocol::advance(*contender, context))
      waits = true;
    else if (branches[index]->accept())
      return index;
  }
  if (waits)
    return std::nullopt;
  if (!ends_in_else)
    throw UsageError(
        "every branch of a select is disabled, and it has no 'otherwise'");
  return branches.size() - 1;
}

void release_all(Branches branches, const Context& context) {
  for (BranchBase* branch : branches)
    branch->lose(context);
}

} // namespace

std::optional<std::size_t> poll_branches(Branches branches, PollOrder order,
                                         bool ends_in_else, Context& context) {
  const std::size_t start = order == PollOrder::fair
                                ? context.task.scheduler().environment().pick(
                                      branches.size() - ends_in_else)
                                : 0;
  std::optional<std::size_t> winner;
  try {
    winner = find_winner(branches, start, ends_in_else, context);
  } catch (...) {
    release_all(branches, context);
    throw;
  }
  if (winner)
    release_all(branches, context);
  return winner;
}

} // namespace awaitlint::rt::detail
