// A spawned task views a string that ends when its spawner returns.
//
// RUN: %witness %s %t
// HARM: .*AddressSanitizer: heap-use-after-free

#include "../Inputs/room.h"

#ifdef FAULTY
using Line = std::string_view;
#else
using Line = std::string;
#endif

rt::Task<> announce(Room &room, Line line) {
  co_await room.opened.cancelled();
  room.last_post = line;
}

rt::JoinHandle<void> on_login(Room &room, const std::string &user) {
  const std::string line = user + " has joined";
  return rt::spawn(announce(room, line)); // warning
}

rt::Task<> async_main() {
  Room room;
  auto announced = on_login(room, long_name);
  room.opened.cancel();
  (co_await announced).value();
  expect("the post is", room.last_post, long_name + " has joined");
}
