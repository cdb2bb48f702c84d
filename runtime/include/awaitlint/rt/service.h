// Services and all their layers. docs/services.md is their manual.

#ifndef AWAITLINT_RT_SERVICE_H
#define AWAITLINT_RT_SERVICE_H

#include <awaitlint/rt/service/buffer.h>
#include <awaitlint/rt/service/builder.h>
#include <awaitlint/rt/service/concurrency_limit.h>
#include <awaitlint/rt/service/deadline.h>
#include <awaitlint/rt/service/errors.h>
#include <awaitlint/rt/service/hold_permit.h>
#include <awaitlint/rt/service/idle_timeout.h>
#include <awaitlint/rt/service/layer.h>
#include <awaitlint/rt/service/load_shed.h>
#include <awaitlint/rt/service/rate_limit.h>
#include <awaitlint/rt/service/reservation.h>
#include <awaitlint/rt/service/retry.h>
#include <awaitlint/rt/service/service.h>
#include <awaitlint/rt/service/service_fn.h>
#include <awaitlint/rt/service/timeout.h>
#include <awaitlint/rt/service/total_deadline.h>
#include <awaitlint/rt/service/trace.h>

#endif // AWAITLINT_RT_SERVICE_H
