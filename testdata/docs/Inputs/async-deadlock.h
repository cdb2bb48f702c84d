#include <awaitlint/rt.h>

namespace rt = awaitlint::rt;
