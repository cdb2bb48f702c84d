#include <awaitlint/rt.h>

namespace rt = awaitlint::rt;

struct Store {
  rt::Task<> flush();
  rt::Mutex mutex;
  int saved;
};
void print(int);
