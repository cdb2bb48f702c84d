// The spawn gets the call of a lambda, and the captures end with the spawner.
//
// RUN: %witness %s %t
// FIXED
// HARM: .*AddressSanitizer: stack-use-after-(return|scope)

#include "../Inputs/room.h"

Room room;

rt::JoinHandle<void> on_logout(const std::string &user) {
  auto announce = [user]() -> rt::Task<> {
    co_await room.opened.cancelled();
    room.last_post = user + " has left";
  };
#ifdef FAULTY
  return rt::spawn(announce()); // warning
#else
  return rt::spawn(std::move(announce));
#endif
}

rt::Task<> async_main() {
  room = {};
  auto announced = on_logout(long_name);
  room.opened.cancel();
  (co_await announced).value();
  expect("the post is", room.last_post, long_name + " has left");
}
