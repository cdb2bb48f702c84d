#include "asio.h"
#include <stdexcept>

awaitable<bool> write_to_disk(std::string text);
void log_failure(std::exception_ptr failure);
