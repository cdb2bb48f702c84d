// The whole runtime. docs/runtime.md is its manual.

#ifndef AWAITLINT_RT_H
#define AWAITLINT_RT_H

#include <awaitlint/rt/buffered_reader.h>
#include <awaitlint/rt/cancellation_token.h>
#include <awaitlint/rt/file.h>
#include <awaitlint/rt/fuse.h>
#include <awaitlint/rt/future_set.h>
#include <awaitlint/rt/interval.h>
#include <awaitlint/rt/join.h>
#include <awaitlint/rt/join_set.h>
#include <awaitlint/rt/local_set.h>
#include <awaitlint/rt/monitor.h>
#include <awaitlint/rt/mpsc.h>
#include <awaitlint/rt/mutex.h>
#include <awaitlint/rt/notify.h>
#include <awaitlint/rt/oneshot.h>
#include <awaitlint/rt/pipe.h>
#include <awaitlint/rt/runtime.h>
#include <awaitlint/rt/select.h>
#include <awaitlint/rt/semaphore.h>
#include <awaitlint/rt/signal.h>
#include <awaitlint/rt/sleep.h>
#include <awaitlint/rt/spawn.h>
#include <awaitlint/rt/stream.h>
#include <awaitlint/rt/task.h>
#include <awaitlint/rt/tcp.h>
#include <awaitlint/rt/timeout.h>
#include <awaitlint/rt/yield.h>

#endif // AWAITLINT_RT_H
