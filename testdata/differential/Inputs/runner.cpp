// usage: runner SOURCE SEEDS INDEX...
//
// Runs each of the given programs in simulations under the hazard monitor, and
// prints every hazard that it saw once, as `INDEX KIND LINE...`. The lines are
// the chain of awaits in SOURCE, outermost first.

#include "world.h"

#include <cstdio>
#include <map>
#include <set>
#include <typeinfo>

using namespace std::chrono_literals;

namespace {

constexpr int base_size = 12;

std::string source;

/// One run. What the monitor records after `stop` is the doing of the runner or
/// of an earlier fault, and is left out.
class Run {
public:
  Run(Program program, std::uint64_t seed, int size) {
    World world(seed, size, [this] { stop(); });
    Input input(world);
    current = this;
    {
      rt::Runtime runtime({.scheduler = rt::SchedulerKind::simulation,
                           .seed = seed,
                           .on_unhandled_exception = [](auto, auto) {}});
      runtime.block_on(supervise(world, program(input)));
    }
    current = nullptr;
  }

  void stop() {
    if (records_)
      return;
    records_ = monitor_.records();
    over_.cancel();
  }

  std::vector<rt::Hazard> records() && { return std::move(*records_); }

  static inline Run* current = nullptr;

private:
  rt::Task<> supervise(World& world, rt::Task<> program) {
    co_await world.prepare();
    rt::JoinHandle<> root = rt::spawn(std::move(program));
    // Virtual time gets this far only if the program waits for ever.
    co_await rt::select(root, over_.cancelled(), rt::sleep(1'000'000h));
    stop();
  }

  rt::HazardMonitor monitor_;
  rt::CancellationToken over_;
  std::optional<std::vector<rt::Hazard>> records_;
};

/// Such as `lost-progress 20 9`. Empty if it is not in the generated source.
std::string describe(const rt::Hazard& hazard) {
  std::string lines;
  for (const std::source_location& where : hazard.chain)
    if (where.file_name() == source)
      lines += ' ' + std::to_string(where.line());
  if (lines.empty())
    return lines;
  const std::string record = to_string(hazard);
  return record.substr(0, record.find(' ')) + lines;
}

using Peaks = std::map<std::string, std::size_t>;

/// Keeps the peaks that at least double at each of two fourfold larger inputs.
Peaks growing(Peaks peaks, Program program, std::uint64_t seed) {
  for (const int factor : {4, 16}) {
    if (peaks.empty())
      break;
    Peaks larger;
    for (const rt::Hazard& hazard :
         Run(program, seed, factor * base_size).records())
      if (const auto known = peaks.find(describe(hazard));
          known != peaks.end() && hazard.count >= 2 * known->second)
        larger[known->first] = hazard.count;
    peaks = std::move(larger);
  }
  return peaks;
}

std::set<std::string> observe(Program program, std::uint64_t seeds) {
  constexpr std::size_t least_peak = 5; // Above every cap in the grammar.
  std::set<std::string> seen;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    Peaks peaks;
    for (const rt::Hazard& hazard : Run(program, seed, base_size).records()) {
      const std::string text = describe(hazard);
      if (text.empty() || seen.contains(text))
        continue;
      if (hazard.kind != rt::HazardKind::peak_tasks)
        seen.insert(text);
      else if (hazard.count >= least_peak)
        peaks[text] = hazard.count;
    }
    for (const auto& [text, count] : growing(std::move(peaks), program, seed))
      seen.insert(text);
  }
  return seen;
}

} // namespace

// A run ends where the runtime refuses an operation, before unwinding drops
// handles or a `catch (...)` carries on.
extern "C" [[noreturn]] void __real___cxa_throw(void*, std::type_info*,
                                                void (*)(void*));
extern "C" [[noreturn]] void __wrap___cxa_throw(void* exception,
                                                std::type_info* type,
                                                void (*destroy)(void*)) {
  if (Run::current && *type != typeid(Failure))
    Run::current->stop();
  __real___cxa_throw(exception, type, destroy);
}

int main(int argc, char** argv) {
  if (argc < 3) {
    std::fprintf(stderr, "usage: %s SOURCE SEEDS INDEX...\n", argv[0]);
    return 2;
  }
  source = argv[1];
  const std::vector<Program> all = programs();
  for (char* const index : std::span(argv, argc).subspan(3)) {
    std::fprintf(stderr, "running program %s\n", index);
    for (const std::string& hazard :
         observe(all.at(std::stoul(index)), std::stoull(argv[2])))
      std::printf("%s %s\n", index, hazard.c_str());
  }
}
