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
    // ACCEPT: :[[@LINE-1]]:5: warning: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
    // ACCEPT: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // ACCEPT: :[[@LINE-3]]:5: note: wait for a permit before each spawn, and let the task hold it until it ends
}

task<> bad_each_connection_with_a_handshake(listener &server) {
  for (;;) {
    socket peer = co_await server.accept();
    char greeting[4];
    co_await peer.read_exact(greeting);
    spawn(serve(std::move(peer)));
    // ACCEPT: :[[@LINE-1]]:5: warning: a task is started for each connection, and nothing caps how many run at once [async-unbounded-spawn]
    // ACCEPT: :[[@LINE-6]]:3: note: this loop runs as often as input arrives
    // ACCEPT: :[[@LINE-3]]:5: note: wait for a permit before each spawn, and let the task hold it until it ends
  }
}

task<> bad_each_message_inside_an_accept_loop(listener &server) {
  for (;;) {
    socket peer = co_await server.accept();
    for (char request[4]; co_await peer.read_exact(request);)
      spawn(work(request[0]));
      // CHECK: :[[@LINE-1]]:7: warning: a task is started for each message, and nothing caps how many run at once [async-unbounded-spawn]
      // CHECK: :[[@LINE-3]]:5: note: this loop runs as often as input arrives
      // CHECK: :[[@LINE-3]]:7: note: wait for a permit before each spawn, and let the task hold it until it ends
  }
}

task<> bad_finished_connections_are_kept(listener &server) {
  for (job_set sessions;;)
    sessions.spawn(serve(co_await server.accept()));
    // CHECK: :[[@LINE-1]]:14: warning: a task is started for each connection, and nothing caps how many run at once: a group keeps track of tasks, but doesn't limit them [async-unbounded-spawn]
    // CHECK: :[[@LINE-3]]:3: note: this loop runs as often as input arrives
    // CHECK: :[[@LINE-3]]:14: note: wait for a permit before each spawn, and let the task hold it until it ends
}
