// The bundled runtime, with the names that most programs bring in.

#include <awaitlint/rt.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rt = awaitlint::rt;
using namespace std::chrono_literals;
using rt::Task;
