// Prints the line by which a program shows harm.

#pragma once

#include <cstddef>
#include <cstdio>
#include <string>

inline void expect(const char *what, const std::string &got,
                   const std::string &wanted) {
  if (got != wanted)
    std::printf("harm: %s '%s', not '%s'\n", what, got.c_str(), wanted.c_str());
}

inline void expect(const char *what, std::size_t got, std::size_t wanted) {
  if (got != wanted)
    std::printf("harm: %s %zu, not %zu\n", what, got, wanted);
}
