#include "options.h"

#include <charconv>
#include <stdexcept>
#include <string>

namespace awaitlint::rt::harness {
namespace {

constexpr std::pair<std::string_view, SchedulerKind> schedulers[] = {
    {"--scheduler=simulation", SchedulerKind::simulation},
    {"--scheduler=current-thread", SchedulerKind::current_thread},
    {"--scheduler=multi-thread", SchedulerKind::multi_thread},
};

constexpr std::pair<std::string_view, Transport> transports[] = {
    {"--transport=pipe", Transport::pipe},
    {"--transport=tcp", Transport::tcp},
};

constexpr std::pair<std::string_view, std::size_t Options::*> numbers[] = {
    {"--seed=", &Options::seed},         {"--runs=", &Options::runs},
    {"--workers=", &Options::workers},   {"--size=", &Options::size},
    {"--limit-ms=", &Options::limit_ms},
};

template <class Table, class Value>
bool choose(std::string_view argument, const Table& table, Value& value) {
  for (const auto& [spelling, meaning] : table) {
    if (argument == spelling) {
      value = meaning;
      return true;
    }
  }
  return false;
}

bool set_number(std::string_view argument, Options& options) {
  const char* const end = argument.data() + argument.size();
  for (const auto& [prefix, member] : numbers) {
    if (argument.starts_with(prefix)) {
      const auto parsed = std::from_chars(argument.data() + prefix.size(), end,
                                          options.*member);
      return parsed.ec == std::errc() && parsed.ptr == end;
    }
  }
  return false;
}

} // namespace

Options parse_options(std::span<char* const> arguments) {
  Options options;
  for (const std::string_view argument : arguments)
    if (!choose(argument, schedulers, options.scheduler) &&
        !choose(argument, transports, options.transport) &&
        !set_number(argument, options))
      throw std::invalid_argument("invalid option '" + std::string(argument) +
                                  "'");
  return options;
}

} // namespace awaitlint::rt::harness
