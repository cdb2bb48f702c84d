#include "asio.h"

awaitable<void> session(tcp::socket);
