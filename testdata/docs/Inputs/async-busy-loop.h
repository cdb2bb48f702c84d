#include <awaitlint/rt.h>

namespace rt = awaitlint::rt;
using namespace std::chrono_literals;

rt::Task<> greet(rt::TcpStream client);
void log_error(std::error_code error);
