// A loop over the subscribers waits for a slow one, and the vector grows.
//
// RUN: %witness %s %t
// FIXED
// HARM: .*AddressSanitizer: heap-use-after-free

#include "../Inputs/program.h"

class Topic {
public:
  void subscribe(int client) { subscribers_.push_back(client); }

  rt::Task<> publish() {
#ifdef FAULTY
    for (const int client : subscribers_) // warning
      co_await deliver(client);
#else
    const std::vector<int> recipients = subscribers_;
    for (const int client : recipients)
      co_await deliver(client);
#endif
  }

  const std::string &delivered() const { return delivered_; }

private:
  rt::Task<> deliver(int client) {
    co_await rt::yield_now();
    delivered_ += std::to_string(client);
  }

  std::vector<int> subscribers_{1, 2};
  std::string delivered_;
};

rt::Task<> arrive_late(Topic &topic) {
  topic.subscribe(3);
  co_return;
}

rt::Task<> async_main() {
  Topic topic;
  co_await rt::join(topic.publish(), arrive_late(topic));
  expect("the recipients are", topic.delivered(), "12");
}
