//===--- ProgressLine.cpp - A count that updates in place -----------------===//

#include "tool/cli/output/ProgressLine.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace awaitlint::cli {

static constexpr std::chrono::minutes LongestPause(1);

ProgressLine::ProgressLine(StringRef Activity, size_t Total, bool IsWanted)
    : Activity(Activity), Total(Total), IsWanted(IsWanted),
      IsTerminal(errs().is_displayed()) {}

// Spaces, unlike an escape sequence, erase on a dumb terminal too.
ProgressLine::~ProgressLine() {
  if (Shown)
    errs() << '\r' << indent(Width) << '\r';
}

void ProgressLine::update(size_t Done) {
  if (!IsWanted || Shown == Done)
    return;
  if (!IsTerminal) {
    if (Clock::now() - LastLogged < Pause)
      return;
    errs() << formatv("awaitlint: {0} {1}/{2}\n", Activity, Done, Total).str();
    LastLogged = Clock::now();
    Pause = std::min<Clock::duration>(2 * Pause, LongestPause);
    return;
  }
  const std::string Text = formatv("{0} {1}/{2}", Activity, Done, Total);
  errs() << '\r' + Text;
  Shown = Done;
  Width = Text.size();
}

} // namespace awaitlint::cli
