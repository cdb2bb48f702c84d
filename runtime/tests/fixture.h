// Runs a test's coroutine on a runtime.

#ifndef AWAITLINT_RT_TESTS_FIXTURE_H
#define AWAITLINT_RT_TESTS_FIXTURE_H

#include <awaitlint/rt.h>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>

namespace awaitlint::rt::test {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

/// More than there are cores in CI, so that workers are also preempted.
inline constexpr std::size_t worker_count = 3;

/// An exception that no test expects fails the test.
RuntimeOptions options_for(SchedulerKind scheduler, std::uint64_t seed = 0);

using Body = std::function<Task<>()>;

void run_on(const RuntimeOptions& options, const Body& body);
/// Runs `body` with several seeds.
void simulate(const Body& body);

class SchedulerTest : public testing::TestWithParam<SchedulerKind> {
public:
  static std::string name(const testing::TestParamInfo<SchedulerKind>& info);

protected:
  static RuntimeOptions options() { return options_for(GetParam()); }
  static void run(const Body& body) { run_on(options(), body); }
};

#define SUITE_ON_SCHEDULERS(Suite, ...)                                        \
  using Suite = SchedulerTest;                                                 \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(__VA_ARGS__),              \
                           SchedulerTest::name)

#define SUITE_ON_REAL_SCHEDULERS(Suite)                                        \
  SUITE_ON_SCHEDULERS(Suite, SchedulerKind::current_thread,                    \
                      SchedulerKind::multi_thread)

#define SUITE_ON_EVERY_SCHEDULER(Suite)                                        \
  SUITE_ON_SCHEDULERS(Suite, SchedulerKind::current_thread,                    \
                      SchedulerKind::multi_thread, SchedulerKind::simulation)

} // namespace awaitlint::rt::test

#endif // AWAITLINT_RT_TESTS_FIXTURE_H
