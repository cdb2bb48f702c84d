// Functions that all call each other, while a member holds a task.
// RUN: %awaitlint --time-limit=60 %s -- | count 0

#include "../Inputs/rt.h"

Task<> write();
int type_of_series();

struct Index {
  std::optional<rt::JoinHandle<void>> flushing;

  template <int Type> Task<> insert() {
    if (flushing)
      co_await std::move(*flushing);
    flushing.emplace(rt::spawn(write()));
    switch (type_of_series()) {
    case 0: co_await insert<0>(); break;
    case 1: co_await insert<1>(); break;
    case 2: co_await insert<2>(); break;
    case 3: co_await insert<3>(); break;
    case 4: co_await insert<4>(); break;
    case 5: co_await insert<5>(); break;
    case 6: co_await insert<6>(); break;
    case 7: co_await insert<7>(); break;
    case 8: co_await insert<8>(); break;
    case 9: co_await insert<9>(); break;
    }
  }
};

Task<> load(Index &index) { co_await index.insert<0>(); }
