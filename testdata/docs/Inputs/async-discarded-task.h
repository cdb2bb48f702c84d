#include "asio.h"

awaitable<void> write_audit_record(std::string event);
