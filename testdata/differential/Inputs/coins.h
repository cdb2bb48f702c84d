// The choices of a generated program. As a library's calls they are no cap to the
// linter, which a function of the program's with no body in sight may be.

#pragma once
#pragma GCC system_header

class World;

class Coins {
public:
  explicit Coins(World& world) noexcept : world_(world) {}

  bool flip(int site) noexcept;
  /// 0, 1 or 2.
  int pick(int site) noexcept;

protected:
  World& world_;
};
