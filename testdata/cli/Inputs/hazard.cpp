#include "task.h"

task hazard() {
  std::lock_guard Guard(Mutex);
  co_await flush();
}
