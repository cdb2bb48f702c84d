#include "fixture.h"

#include <array>

namespace awaitlint::rt::test {

RuntimeOptions options_for(SchedulerKind scheduler, std::uint64_t seed) {
  RuntimeOptions options{
      .scheduler = scheduler, .workers = worker_count, .seed = seed};
  options.on_unhandled_exception = [](std::exception_ptr,
                                      std::source_location spawn) {
    ADD_FAILURE_AT(spawn.file_name(), static_cast<int>(spawn.line()))
        << "this task threw";
  };
  return options;
}

void run_on(const RuntimeOptions& options, const Body& body) {
  Runtime(options).block_on(body());
}

void simulate(const Body& body) {
  constexpr std::uint64_t seeds = 16;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    run_on(options_for(SchedulerKind::simulation, seed), body);
  }
}

std::string
SchedulerTest::name(const testing::TestParamInfo<SchedulerKind>& info) {
  constexpr std::array names{"CurrentThread", "MultiThread", "Simulation"};
  return names.at(static_cast<std::size_t>(info.param));
}

} // namespace awaitlint::rt::test
