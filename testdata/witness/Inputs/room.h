// A chat room, whose posts wait until the test opens it.

#pragma once

#include "program.h"

struct Room {
  rt::CancellationToken opened;
  std::string last_post;
};

/// Too long to be stored inside a string, so it goes on the heap.
inline const std::string long_name = "Wolfgang Amadeus Mozart";
