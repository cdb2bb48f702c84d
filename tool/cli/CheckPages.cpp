//===--- CheckPages.cpp - The manual's page of each check -----------------===//

#include "tool/cli/CheckPages.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace awaitlint::cli {

std::optional<StringRef> findCheckPage(StringRef Check) {
#define CHECK_PAGE(Name, Text)                                                 \
  if (Check == (Name))                                                         \
    return Text;
#include "CheckPages.inc"
#undef CHECK_PAGE
  return std::nullopt;
}

std::string summarizeCheckPage(StringRef Page) {
  if (Page.starts_with('#'))
    Page = Page.split('\n').second;
  SmallVector<StringRef> Words;
  SplitString(Page.ltrim().split("\n\n").first, Words);
  std::string Paragraph = join(Words, " ");
  if (const size_t Stop = Paragraph.find(". "); Stop != std::string::npos)
    Paragraph.resize(Stop + 1);
  return Paragraph;
}

} // namespace awaitlint::cli
