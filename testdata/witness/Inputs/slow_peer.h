// A peer whose messages arrive in pieces.

#pragma once

#include "program.h"

inline rt::Task<> send_slowly(rt::Writer out, std::string bytes,
                              std::size_t piece) {
  for (std::size_t sent = 0; sent < bytes.size(); sent += piece) {
    const std::string next = bytes.substr(sent, piece);
    (co_await out.write_all(next)).value();
    co_await rt::sleep(10ms);
  }
}

inline rt::Task<> count_slowly(rt::mpsc::Sender<int> out, int last) {
  for (int number = 1; number <= last; ++number) {
    (co_await out.send(number)).value();
    co_await rt::sleep(10ms);
  }
}
