// A container that is an element of a member.
// RUN: %check_lint %s --checks=-*,async-invalidated-across-await

#include "../Inputs/rt.h"
#include <set>

Task<> deliver(int);

struct Topics {
  std::map<int, std::set<int>> readers;
  void leave(int topic, int reader) { readers[topic].erase(reader); }

  Task<> bad_subscript(int topic) {
    for (int reader : readers[topic])
    // CHECK: :[[@LINE-1]]:5: remark: this loop over 'readers' goes on after a suspension, during which another task can invalidate its iterator [async-invalidated-across-await]
    // CHECK: :[[@LINE+3]]:7: note: the task suspends here
    // CHECK: :[[@LINE-6]]:54: note: 'leave' erases from it here
    // CHECK: :[[@LINE-4]]:5: note: loop over a copy, or take an async lock that every writer takes too
      co_await deliver(reader);
  }
  Task<> bad_lookup(int topic) {
    const auto found = readers.find(topic);
    for (int reader : found->second)
    // CHECK: :[[@LINE-1]]:5: remark: this loop over 'readers' goes on after a suspension, during which another task can invalidate its iterator [async-invalidated-across-await]
    // CHECK: :[[@LINE+3]]:7: note: the task suspends here
    // CHECK: :[[@LINE-15]]:54: note: 'leave' erases from it here
    // CHECK: :[[@LINE-4]]:5: note: loop over a copy, or take an async lock that every writer takes too
      co_await deliver(reader);
  }
  Task<> good_copy(int topic) {
    for (const auto all = readers[topic]; int reader : all)
      co_await deliver(reader);
  }
};

struct Rooms {
  struct Room {
    std::vector<int> guests;
    std::vector<int> hosts;
  };
  std::map<int, Room> rooms;
  void enter(int room, int guest) { rooms[room].guests.push_back(guest); }

  Task<> bad_field(int room) {
    for (int guest : rooms[room].guests)
    // CHECK: :[[@LINE-1]]:5: remark: this loop over 'rooms.guests' goes on after a suspension, during which another task can invalidate its iterator [async-invalidated-across-await]
    // CHECK: :[[@LINE+3]]:7: note: the task suspends here
    // CHECK: :[[@LINE-6]]:56: note: 'enter' adds to it here
    // CHECK: :[[@LINE-4]]:5: note: loop over a copy, or take an async lock that every writer takes too
      co_await deliver(guest);
  }
  Task<> good_other_field(int room) {
    for (int host : rooms[room].hosts)
      co_await deliver(host);
  }
};
