// Services and all their layers. docs/services.md is their manual.

#ifndef AWAITLINT_RT_SERVICE_H
#define AWAITLINT_RT_SERVICE_H

#include <awaitlint/rt/service/errors.h>
#include <awaitlint/rt/service/reservation.h>
#include <awaitlint/rt/service/service.h>
#include <awaitlint/rt/service/service_fn.h>

#endif // AWAITLINT_RT_SERVICE_H
