#include "asio.h"

struct Store {
  std::mutex mutex;
  std::map<std::string, std::string> values;
};
