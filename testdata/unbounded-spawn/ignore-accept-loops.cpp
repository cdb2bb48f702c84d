// IgnoreAcceptLoops allows one task for each connection, and nothing more.
// RUN: %check_lint %s --prefixes=CHECK,ACCEPT
// RUN: %check_lint %s --config='{CheckOptions: {async-unbounded-spawn.IgnoreAcceptLoops: true}}'

#include "../Inputs/lib.h"

using namespace lib;
task<> serve(socket);
task<> work(int);

task<> bad_each_connection(listener &server) {
  for (;;)
    spawn(serve(co_await server.accept()));
    // ACCEPT: :[[@LINE-1]]:5: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
    // ACCEPT: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // ACCEPT: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
}

task<> bad_each_connection_with_a_handshake(listener &server) {
  for (;;) {
    socket peer = co_await server.accept();
    char greeting[4];
    co_await peer.read_exact(greeting);
    spawn(serve(std::move(peer)));
    // ACCEPT: :[[@LINE-1]]:5: remark: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
    // ACCEPT: :[[@LINE-6]]:3: note: this loop runs as often as input arrives
    // ACCEPT: :[[@LINE-3]]:5: note: wait for a permit before each task starts, and let the task hold it until it ends
  }
}

task<> bad_each_message_inside_an_accept_loop(listener &server) {
  for (;;) {
    socket peer = co_await server.accept();
    for (char request[4]; co_await peer.read_exact(request);)
      spawn(work(request[0]));
      // CHECK: :[[@LINE-1]]:7: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
      // CHECK: :[[@LINE-3]]:5: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-3]]:7: note: wait for a permit before each task starts, and let the task hold it until it ends
  }
}

task<> serve_with(socket, permit);
task<> bad_finished_connections_are_kept(listener &server, semaphore &slots) {
  for (job_set sessions;;) {
    permit slot = co_await slots.acquire();
    socket peer = co_await server.accept();
    sessions.spawn(serve_with(std::move(peer), std::move(slot)));
    // CHECK: :[[@LINE-1]]:14: warning: a task is started for each connection, and nothing caps how many are kept: their group keeps them when they finish, and is never reaped [async-unbounded-spawn]
    // CHECK: :[[@LINE-5]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:14: note: remove the finished tasks from the group in each round
  }
}
