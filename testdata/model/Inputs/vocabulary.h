#include "../../Inputs/lib.h"
#include <stop_token>

enum class mode { stop_the_rest, leave_the_rest };
template <mode, class... Work> lib::task<int> any_of(Work...);

lib::task<int> or_error(int ms, lib::task<int>);

template <class Callable> lib::task<> invoke_and_keep(Callable) { return {}; }

lib::job<int> crawl(std::stop_token);

lib::task<std::size_t> first_of(std::span<lib::task<std::size_t>>);
