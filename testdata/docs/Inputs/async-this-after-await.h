#include <awaitlint/rt.h>

#include <map>
#include <memory>

namespace rt = awaitlint::rt;

rt::Task<int> count_unread_mail();
