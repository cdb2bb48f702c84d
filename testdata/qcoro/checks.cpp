// RUN: %check_lint %s -- -I %S/Inputs

#include <qcoro.h>
using QCoro::Task;

Task<> serve(QTcpSocket *);
Task<> handle(QByteArray);
Task<QString> load();

// async-unbounded-spawn

Task<> task_for_each_connection(QTcpServer &server) {
  while (QTcpSocket *client = co_await qCoro(server).waitForNewConnection())
    serve(client);
    // CHECK: :[[@LINE-1]]:5: warning: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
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
