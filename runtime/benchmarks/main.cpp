#include "workloads.h"

#include <string>
#include <thread>

using awaitlint::rt::bench::Workloads;

namespace {

void compare(const std::string& name,
             Workloads::Workload Workloads::* workload) {
  benchmark::RegisterBenchmark((name + "/rt").c_str(),
                               awaitlint::rt::bench::on_rt.*workload);
  benchmark::RegisterBenchmark((name + "/asio").c_str(),
                               awaitlint::rt::bench::on_asio.*workload);
}

} // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv))
    return 2;

  // Until a process has had a second thread, glibc and libstdc++ skip atomic
  // instructions, which few real servers could count on.
  std::thread([] {}).join();

  compare("spawn_and_join", &Workloads::spawn_and_join);
  compare("channel_ping_pong", &Workloads::channel_ping_pong);
  compare("timers_expiring", &Workloads::timers_expiring);
  compare("timers_cancelled", &Workloads::timers_cancelled);
  compare("loopback_echo", &Workloads::loopback_echo);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
