#include "asio.h"

std::size_t slow_hash(const std::string &password);
