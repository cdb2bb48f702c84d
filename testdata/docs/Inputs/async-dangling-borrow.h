#include "asio.h"

struct Room {
  awaitable<void> wait_for_turn();
  void post(std::string_view line);
  asio::any_io_executor executor;
};
