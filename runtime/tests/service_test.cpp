#include "fixture.h"
#include "probes.h"

#include <awaitlint/rt/service.h>

#include <memory>
#include <vector>

namespace awaitlint::rt::test {
namespace {

using namespace service;

TEST(Service, AResponseOutlivesItsServiceAndItsRequest) {
  simulate([]() -> Task<> {
    auto greet = [greeting = std::string(40, 'a')](
                     const std::string& name) -> Task<std::string> {
      co_await sleep(1ms);
      co_return greeting + name;
    };
    std::optional greeter(service_fn(std::move(greet)));
    co_await greeter->ready();
    Task<std::string> response = greeter->call(std::string(40, 'b'));
    greeter.reset();
    EXPECT_EQ(co_await response, std::string(40, 'a') + std::string(40, 'b'));
  });
}

TEST(Service, TheMonitorRecordsACallWithoutReadyAtItsLine) {
  const HazardMonitor monitor;
  constexpr unsigned line = __LINE__ + 5;
  const auto call_twice = []() -> Task<> {
    auto echo = service_fn(ready);
    co_await echo.ready();
    co_await echo.call(1);
    co_await echo.call(2);
  };
  const auto caller = [&]() -> Task<> { co_await call_twice(); };
  EXPECT_THROW(Runtime().block_on(caller), CallWithoutReady);

  const std::string file = std::string(" ") + __FILE__ + ':';
  EXPECT_EQ(to_string(monitor.records(HazardKind::call_without_ready).at(0)),
            "call-without-ready" + file + std::to_string(line + 2) + file +
                std::to_string(line) + " times=1");
}

TEST(Service, TheMonitorRecordsACallOutsideAnyTask) {
  const HazardMonitor monitor;
  EXPECT_THROW((void)service_fn(ready).call(1), CallWithoutReady);
  EXPECT_EQ(monitor.records().at(0).chain.size(), 1U);
}

} // namespace
} // namespace awaitlint::rt::test
