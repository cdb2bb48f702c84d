// REQUIRES: qcoro
// RUN: %check_lint %s -- %qcoro

#include <QMutex>
#include <QPointer>
#include <QProcess>
#include <QThread>
#include <QTimer>
#include <qcoroiodevice.h>
#include <qcoroprocess.h>
#include <qcorotcpserver.h>
#include <qcorotimer.h>

// Debian's QCoro is older than LazyTask.
#if __has_include(<qcorolazytask.h>)
#include <qcorolazytask.h>
#else
#include "../Inputs/stand-in.h"
namespace QCoro {
template <class T = void> struct LazyTask : stand_in::task<LazyTask<T>, T> {};
} // namespace QCoro
#endif

using QCoro::Task;

Task<> serve(QTcpSocket *);
Task<> handle(QByteArray);
Task<QString> load();

// async-unbounded-spawn

Task<> task_for_each_connection(QTcpServer &server) {
  while (QTcpSocket *client = co_await qCoro(server).waitForNewConnection())
    serve(client);
    // CHECK: :[[@LINE-1]]:5: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:5: note: count the tasks in flight and shed work at a limit, or await the task
}

Task<> continuation_for_each_line(QIODevice &peer) {
  for (;;)
    handle(co_await qCoro(peer).readLine()).then([] {});
    // CHECK: :[[@LINE-1]]:45: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:45: note: count the tasks in flight and shed work at a limit, or await the task
}

Task<> awaits_each_line(QIODevice &peer) {
  for (;;)
    co_await handle(co_await qCoro(peer).readLine());
}

Task<> sheds_at_a_limit(QIODevice &peer, int &running) {
  for (;;) {
    QByteArray line = co_await qCoro(peer).readLine();
    if (running >= 8)
      continue;
    ++running;
    handle(line).then([&running] { --running; });
  }
}

Task<> only_sleeps() {
  for (;;)
    co_await QCoro::sleepFor(std::chrono::seconds(1));
}

// async-lock-across-await

Task<> thread_mutex(QMutex &mutex) {
  QMutexLocker guard(&mutex);
  co_await load();
  // CHECK: :[[@LINE-1]]:3: warning: lock 'guard' is held across this suspension, so a task that wants it blocks its whole thread [async-lock-across-await]
  // CHECK: :[[@LINE-3]]:16: note: the lock is taken here
  // CHECK: :[[@LINE-3]]:3: note: release the lock before suspending, or use a mutex that is awaited
}

// async-await-after-completion

Task<> awaits_a_value_twice() {
  auto pending = load();
  QString first = co_await pending;
  QString second = co_await pending;
  // CHECK: :[[@LINE-1]]:20: warning: 'pending' is awaited after it has completed, and has no result left to give [async-await-after-completion]
  // CHECK: :[[@LINE-3]]:19: note: it is first awaited here
  // CHECK: :[[@LINE-3]]:20: note: keep the first result, or make a new task
}

Task<> awaits_nothing_twice() {
  auto pending = serve(nullptr);
  co_await pending;
  co_await pending;
}

// async-blocking-call

Task<QString> waits_in_a_coroutine() {
  co_return QCoro::waitFor(load());
  // CHECK: :[[@LINE-1]]:13: warning: 'waitFor' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:13: note: await the work instead
}

QString waits_outside() { return QCoro::waitFor(load()); }

// async-dangling-borrow

void use(int);

Task<> use_later(const int &number) {
  co_await load();
  use(number);
}

Task<> use_at_once(const int &number) {
  use(number);
  co_await load();
}

void dropped_task_borrows(int number) {
  use_later(number);
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'number', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-11]]:7: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: 'number' ends here
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

void is_done_before_it_suspends(int number) { use_at_once(number); }

void waits_for_the_borrower(int number) { QCoro::waitFor(use_later(number)); }

// async-discarded-task

QCoro::LazyTask<> prepare();

void drops_a_lazy_task_and_an_eager_one() {
  prepare();
  // CHECK: :[[@LINE-1]]:3: warning: the result of 'prepare' is never awaited, so the work never runs [async-discarded-task]
  // CHECK: :[[@LINE-2]]:3: note: await it with 'co_await', or spawn it
  load();
}

// async-thread-local-across-await

thread_local int depth;

Task<> lends_a_thread_local() {
  co_await use_later(depth);
  // CHECK: :[[@LINE-1]]:12: warning: the awaited work uses thread-local 'depth' after a suspension, when another task or thread may have it [async-thread-local-across-await]
  // CHECK: :[[@LINE-38]]:7: note: it is used here
  // CHECK: :[[@LINE-40]]:3: note: the coroutine suspends here
  // CHECK: :[[@LINE-4]]:12: note: copy what is needed into the coroutine's frame before it suspends
}

Task<> lends_a_copy() {
  const int copy = depth;
  co_await use_later(copy);
}

void runs_an_event_loop(QEventLoop &loop, int number) {
  use_later(number);
  loop.exec();
}

void continues_on_a_temporary_wrapper(QIODevice &device) {
  qCoro(device).readLine().then([] {});
}

Task<> awaits_what_it_continued(Task<> (*start)(), int number) {
  Task<> first = start();
  first.then([&number] { ++number; });
  co_await first;
}

// Qt's strings, functors and waits

void show(const QString &);

Task<> show_later(const QString &text) {
  co_await load();
  show(text);
}

Task<> show_a_copy(QString text) { co_await show_later(text); }

void slot_lends_its_parameter(const QString &text) {
  show_later(text);
  // CHECK: :[[@LINE-1]]:3: warning: this work outlives 'text', which it borrows [async-dangling-borrow]
  // CHECK: :[[@LINE-8]]:3: note: the work uses it here
  // CHECK: :[[@LINE+2]]:1: note: the argument for 'text' may end once this function returns
  // CHECK: :[[@LINE-4]]:3: note: give the work a copy or a share of its own, or await its end first
}

void slot_copies_its_parameter(const QString &text) { show_a_copy(text); }

void timer_ends_its_functor(QObject *context, QString text) {
  QTimer::singleShot(10, context, [text]() -> Task<> { co_await load(); show(text); });
  // CHECK: :[[@LINE-1]]:3: warning: this coroutine lambda outlives its closure, which holds its captures [async-dangling-borrow]
  // CHECK: :[[@LINE-2]]:3: note: the work is made or started here
  // CHECK: :[[@LINE-3]]:73: note: the work uses it here
  // CHECK: :[[@LINE-4]]:3: note: its closure ends here
  // CHECK: :[[@LINE-5]]:3: note: pass the captures as parameters, or keep the lambda alive until its work ends
}

void queued_call_ends_its_functor(QObject *context, QString text) {
  QMetaObject::invokeMethod(context, [text]() -> Task<> { co_await load(); show(text); });
  // CHECK: :[[@LINE-1]]:3: warning: this coroutine lambda outlives its closure, which holds its captures [async-dangling-borrow]
  // CHECK: :[[@LINE-2]]:3: note: the work is made or started here
  // CHECK: :[[@LINE-3]]:76: note: the work uses it here
  // CHECK: :[[@LINE-4]]:3: note: its closure ends here
  // CHECK: :[[@LINE-5]]:3: note: pass the captures as parameters, or keep the lambda alive until its work ends
}

void functor_hands_over_a_copy(QObject *context, QString text) {
  QTimer::singleShot(10, context, [text] { return show_a_copy(text); });
}

void connection_keeps_its_functor(QTimer *timer, QString text) {
  QObject::connect(timer, &QTimer::timeout, [text]() -> Task<> { co_await show_later(text); });
}

Task<> waits_for_a_process(QProcess &child) {
  child.waitForStarted();
  // CHECK: :[[@LINE-1]]:9: warning: 'waitForStarted' blocks the thread, and with it every task that runs there [async-blocking-call]
  // CHECK: :[[@LINE-2]]:9: note: await the same call of the wrapper that 'qCoro' returns
  co_await qCoro(child).waitForFinished();
}

struct Dialog : QObject {
  int shown = 0;

  QCoro::Task<> ok_asks_whether_it_is_gone() {
    const QPointer<Dialog> self(this);
    co_await QCoro::sleepFor(std::chrono::seconds(1));
    if (self)
      ++shown;
  }
  QCoro::Task<> bad_does_not_ask() {
    co_await QCoro::sleepFor(std::chrono::seconds(1));
    ++shown;
    // CHECK: :[[@LINE-1]]:5: remark: this work uses its object after a suspension, when the object may be gone [async-this-after-await]
    // CHECK: :[[@LINE-3]]:5: note: the work suspends here
    // CHECK: :[[@LINE+6]]:5: note: it starts here, and nothing joins it
    // CHECK: :[[@LINE-11]]:28: note: other work of this class guards the object here
    // CHECK: :[[@LINE-5]]:5: note: give this work such a pointer too, from the moment that it starts
  }
  void open() {
    ok_asks_whether_it_is_gone();
    bad_does_not_ask();
  }
};
