//===--- Checkout.cpp - The folder that a project lives in ----------------===//

#include "tool/cli/project/Checkout.h"
#include "tool/cli/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace awaitlint::cli {

std::optional<std::string> findRepository(StringRef Path) {
  for (StringRef Folder = Path; !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    if (sys::fs::exists(Folder + "/.git"))
      return Folder.str();
  return std::nullopt;
}

/// The outermost folder from which \p File has the path that another file has
/// from \p Checkout.
static std::optional<StringRef> findTwinFolder(StringRef File,
                                               StringRef Checkout) {
  for (size_t Slash = 0; Slash != StringRef::npos;
       Slash = File.find('/', Slash + 1)) {
    const std::string Twin = (Checkout + File.substr(Slash)).str();
    if (sys::fs::exists(Twin) && canonicalPath(Twin) != File)
      return File.take_front(Slash);
  }
  return std::nullopt;
}

/// Unrelated projects have a `main.cpp` in common, but not most of their files.
static bool isCopyOf(StringRef Original, StringRef Checkout,
                     const Database &Build) {
  unsigned Comparable = 0, Twins = 0;
  for (const StringRef File : make_first_range(Build.entries())) {
    if (!isWithin(File, Original))
      continue;
    const std::string Twin = (Checkout + File.substr(Original.size())).str();
    Comparable += sys::fs::is_directory(sys::path::parent_path(Twin));
    Twins += sys::fs::exists(Twin);
  }
  return 2 * Twins > Comparable;
}

Error checkSameCheckout(const Database &Build, StringRef Checkout) {
  const auto Sources = make_first_range(Build.entries());
  const std::optional<std::string> Repository = findRepository(Checkout);
  if (any_of(Sources, [&](StringRef File) {
        return isWithin(File, Checkout) && findRepository(File) == Repository;
      }))
    return Error::success();

  std::set<StringRef> Tried;
  for (const StringRef File : Sources) {
    const std::optional<StringRef> Original = findTwinFolder(File, Checkout);
    if (Original && Tried.insert(*Original).second &&
        isCopyOf(*Original, Checkout, Build))
      return createStringError("'" + Build.path() +
                               "' describes another checkout, '" + *Original +
                               "'; configure a build of '" + Checkout + "'");
  }
  return Error::success();
}

} // namespace awaitlint::cli
