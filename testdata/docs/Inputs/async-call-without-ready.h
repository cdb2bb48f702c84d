#include <awaitlint/rt.h>
#include <awaitlint/rt/service.h>
#include <vector>

namespace rt = awaitlint::rt;

struct Row {};
rt::Task<int> insert(Row);
using Backend =
    rt::service::ConcurrencyLimit<decltype(rt::service::service_fn(insert))>;
