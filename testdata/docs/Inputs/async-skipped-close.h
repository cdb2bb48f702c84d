#include <awaitlint/annotations.h>
#include <awaitlint/rt.h>

#include <string>

namespace rt = awaitlint::rt;

rt::Task<> charge(int amount);
