//===--- Sample.h - A small program under test ------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_TESTS_SAMPLE_H
#define AWAITLINT_CHECKS_TESTS_SAMPLE_H

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace awaitlint {

/// Code on the library of testdata/Inputs/lib.h. A call of `point()` marks a
/// point, and the points are numbered from 0 in the order of the source.
class Sample {
public:
  explicit Sample(const std::string &Code);
  ~Sample();

  /// The marks that the check async-\p Check has at a point, as they print but
  /// with no numbers on locals.
  std::vector<std::string> marksAt(std::string_view Check, unsigned Point = 0);
  /// The messages of that check.
  std::vector<std::string> findings(std::string_view Check);
  /// Whether a path from a point on may read the local \p Name.
  bool isLiveAt(std::string_view Name, unsigned Point = 0);
  /// Whether the first branch of its function decides if a point is reached.
  bool isConditional(unsigned Point = 0);
  /// How many flows the function \p Name has.
  size_t countFlows(std::string_view Name);

private:
  struct State;
  std::unique_ptr<State> Parsed;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_TESTS_SAMPLE_H
