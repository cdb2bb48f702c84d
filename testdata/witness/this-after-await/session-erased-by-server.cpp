// A session waits in the background, and its server drops it meanwhile.
//
// RUN: %witness %s %t
// FIXED
// HARM: .*AddressSanitizer: heap-use-after-free

#include "../Inputs/program.h"

#include <map>
#include <memory>

struct Steps {
  rt::CancellationToken asked, answered, greeted;
} steps;

rt::Task<int> count_unread_mail() {
  steps.asked.cancel();
  co_await steps.answered.cancelled();
  co_return 3;
}

class Session : public std::enable_shared_from_this<Session> {
public:
#ifdef FAULTY
  void start() { rt::spawn(greet()); }
#else
  void start() {
    rt::spawn([self = shared_from_this()] { return self->greet(); });
  }
#endif

private:
  rt::Task<> greet() {
    const int count = co_await count_unread_mail();
    unread_ = count; // warning
    steps.greeted.cancel();
  }

  int unread_ = 0;
};

class Server {
public:
  void on_connect(int id) {
    sessions_[id] = std::make_shared<Session>();
    sessions_[id]->start();
  }
  void on_disconnect(int id) { sessions_.erase(id); }

private:
  std::map<int, std::shared_ptr<Session>> sessions_;
};

rt::Task<> async_main() {
  steps = {};
  Server server;
  server.on_connect(1);
  co_await steps.asked.cancelled();
  server.on_disconnect(1);
  steps.answered.cancel();
  co_await steps.greeted.cancelled();
}
