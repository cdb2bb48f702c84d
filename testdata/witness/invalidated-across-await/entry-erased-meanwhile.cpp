// An order is looked up before its payment, and is cancelled during it.
//
// RUN: %witness %s %t
// HARM: .*AddressSanitizer: heap-use-after-free

#include "../Inputs/program.h"

#include <map>

struct Order {
  int price = 0;
  bool is_paid = false;
};

rt::Task<> charge(int) { co_await rt::yield_now(); }

class Shop {
public:
  void place(int id, int price) { orders_[id] = Order{price}; }
  void cancel(int id) { orders_.erase(id); }
  std::size_t size() const { return orders_.size(); }

  rt::Task<> pay(int id) {
    auto order = orders_.find(id);
    if (order == orders_.end())
      co_return;
    co_await charge(order->second.price);
#ifndef FAULTY
    order = orders_.find(id);
    if (order == orders_.end())
      co_return;
#endif
    order->second.is_paid = true; // warning
  }

private:
  std::map<int, Order> orders_;
};

rt::Task<> change_mind(Shop &shop, int id) {
  shop.cancel(id);
  co_return;
}

rt::Task<> async_main() {
  Shop shop;
  shop.place(7, 250);
  co_await rt::join(shop.pay(7), change_mind(shop, 7));
  expect("the number of orders is", shop.size(), 0);
}
