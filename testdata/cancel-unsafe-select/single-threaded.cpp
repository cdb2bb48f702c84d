// SingleThreaded drops the findings that need several threads, and no other.
// RUN: %check_lint %s --prefixes=CHECK,THREADS
// RUN: %check_lint %s --config='{CheckOptions: {async-cancel-unsafe-select.SingleThreaded: true}}'

#include "../Inputs/lib.h"

using namespace lib;
char frame[64];

task<> bad_socket_against_a_timer(socket &peer) {
  for (;;)
    co_await ordered_select(peer.read_some(frame), sleep(9));
    // THREADS: :[[@LINE-1]]:29: warning: 'read_some' can finish and still lose, which drops what it took from 'peer', if the executor runs on several threads [async-cancel-unsafe-select]
    // THREADS: :[[@LINE-3]]:3: note: this loop comes round again
    // THREADS: :[[@LINE-3]]:29: note: let it finish in a task of its own, or stop using the object when it loses
}

task<> bad_socket_against_an_event(socket &peer, event &reload) {
  for (;;)
    co_await ordered_select(peer.read_some(frame), reload.wait());
    // CHECK: :[[@LINE-1]]:29: warning: 'read_some' can finish and still lose, which drops what it took from 'peer' [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:29: note: let it finish in a task of its own, or stop using the object when it loses
}

task<> bad_partial_read_against_a_timer(socket &peer) {
  for (;;)
    co_await ordered_select(peer.read_exact(frame), sleep(9));
    // CHECK: :[[@LINE-1]]:29: warning: 'read_exact' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:29: note: let it finish in a task of its own, or stop using the object when it loses
}
