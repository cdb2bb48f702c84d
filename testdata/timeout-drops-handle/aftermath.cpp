// What the notes say of abandoned work is true.
// RUN: %exits 1 %awaitlint %s -- | FileCheck %s --implicit-check-not='{{warning:|remark:|still borrows|pile up}}'

#include "../Inputs/lib.h"
#include <memory>

using namespace lib;

struct Segment : std::enable_shared_from_this<Segment> {
  job<> sync() {
    const auto self = shared_from_this();
    co_await sleep(1);
  }
  job<> scan() { co_await sleep(1); }
};

task<> keeps_itself_alive(Segment &segment) {
  co_await wait_for(9, segment.sync());
  // CHECK: :[[@LINE-1]]:12: remark: when this timeout expires
}

task<> borrows(Segment &segment) {
  co_await wait_for(9, segment.scan());
  // CHECK: :[[@LINE-1]]:12: warning: when this timeout expires
  // CHECK: :[[@LINE-2]]:12: note: the abandoned work still borrows 'segment'
}

task<> expiry_leaves_the_loop(Segment &segment) {
  while (co_await wait_for(9, segment.sync()))
    // CHECK: :[[@LINE-1]]:19: remark: when this timeout expires
    co_await sleep(1);
}

task<> expiry_tries_again(Segment &segment) {
  while (!co_await wait_for(9, segment.sync()))
    // CHECK: :[[@LINE-1]]:20: warning: when this timeout expires
    // CHECK: :[[@LINE-2]]:3: note: abandoned attempts pile up in this loop
    co_await sleep(1);
}
