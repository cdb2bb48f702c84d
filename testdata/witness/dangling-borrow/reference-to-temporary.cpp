// A spawned task refers to a temporary, and another to its spawner's local.
//
// RUN: %witness %s %t
// FIXED
// HARM: .*AddressSanitizer: (heap|stack)-use-after-

#include "../Inputs/room.h"

Room room;

#ifdef FAULTY
rt::Task<> announce(const std::string &line) {
#else
rt::Task<> announce(std::string line) {
#endif
  co_await room.opened.cancelled();
  room.last_post = line;
}

rt::JoinHandle<void> on_login(const std::string &user) {
  return rt::spawn(announce(user + " has joined")); // warning
}

rt::JoinHandle<void> on_logout(const std::string &user) {
  const std::string line = user + " has left";
#ifdef FAULTY
  return rt::spawn([&line]() -> rt::Task<> { // warning
#else
  return rt::spawn([line]() -> rt::Task<> {
#endif
    co_await rt::sleep(1ms);
    room.last_post = line;
  });
}

rt::Task<> async_main() {
  room = {};
  auto announced = on_login(long_name);
  room.opened.cancel();
  (co_await announced).value();
  expect("the post is", room.last_post, long_name + " has joined");
  (co_await on_logout(long_name)).value();
  expect("the post is", room.last_post, long_name + " has left");
}
