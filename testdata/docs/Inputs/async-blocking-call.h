#include "asio.h"
#include <cstdlib>
#include <thread>

awaitable<bool> try_reserve();
