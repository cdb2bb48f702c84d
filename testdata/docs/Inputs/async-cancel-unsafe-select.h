#include "asio.h"

using Frame = std::array<char, 64>;
void handle(const Frame &);
awaitable<void> send_ping(tcp::socket &);
