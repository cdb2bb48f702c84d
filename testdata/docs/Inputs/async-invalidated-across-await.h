#include <awaitlint/rt.h>

#include <map>

namespace rt = awaitlint::rt;

struct Order {
  int price;
  bool is_paid;
};
rt::Task<> charge(int price);
