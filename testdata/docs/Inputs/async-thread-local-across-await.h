#include "asio.h"

struct Statistics {
  int requests;
};
awaitable<void> handle_request();
