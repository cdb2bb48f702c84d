#include <awaitlint/rt.h>

#include <string>

namespace rt = awaitlint::rt;
