// The operations that move bytes.

#ifndef AWAITLINT_RT_DETAIL_TRANSFER_H
#define AWAITLINT_RT_DETAIL_TRANSFER_H

#include <awaitlint/rt/detail/waiter.h>
#include <awaitlint/rt/result.h>

#include <cstddef>
#include <memory>
#include <span>

namespace awaitlint::rt::detail {

class Conduit;

class [[nodiscard]] AWAITLINT_TASK(start: lazy) ReadSome final : public Producer<Result<std::size_t>> {
public:
  ReadSome(const std::shared_ptr<Conduit>& conduit, std::span<std::byte> into);

private:
  bool poll(Context& context) override;

  WaiterOn<Conduit> conduit_;
  std::span<std::byte> into_;
};

class [[nodiscard]] AWAITLINT_TASK(start: lazy) ReadExact final : public Producer<Result<void>> {
public:
  ReadExact(const std::shared_ptr<Conduit>& conduit, std::span<std::byte> into);

private:
  bool poll(Context& context) override;

  WaiterOn<Conduit> conduit_;
  std::span<std::byte> into_;
  std::size_t filled_ = 0;
};

class [[nodiscard]] AWAITLINT_TASK(start: lazy) WriteSome final : public Producer<Result<std::size_t>> {
public:
  WriteSome(const std::shared_ptr<Conduit>& conduit,
            std::span<const std::byte> bytes);

private:
  bool poll(Context& context) override;

  WaiterOn<Conduit> conduit_;
  std::span<const std::byte> bytes_;
};

class [[nodiscard]] AWAITLINT_TASK(start: lazy) WriteAll final : public Producer<Result<void>> {
public:
  WriteAll(const std::shared_ptr<Conduit>& conduit,
           std::span<const std::byte> bytes);

private:
  bool poll(Context& context) override;

  WaiterOn<Conduit> conduit_;
  std::span<const std::byte> left_;
};

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_DETAIL_TRANSFER_H
