#include "asio.h"

awaitable<std::string> fetch(std::string url);
