#include "fixture.h"
#include "probes.h"

namespace awaitlint::rt::test {
namespace {

SUITE_ON_EVERY_SCHEDULER(Channels);

TEST_P(Channels, SendWaitsWhenFull) {
  run([]() -> Task<> {
    auto [sender, receiver] = mpsc::channel<int>(1);
    EXPECT_TRUE(co_await sender.send(1));
    EXPECT_EQ(sender.try_send(2).error().reason, SendFailure::full);
    auto sending = spawn(sender.send(3));
    EXPECT_FALSE(co_await timeout(1ms, sending));
    EXPECT_EQ(co_await receiver.recv(), 1);
    EXPECT_EQ(co_await receiver.recv(), 3);
  });
}

TEST_P(Channels, SendGivesTheValueBackWhenTheReceiverGoes) {
  run([]() -> Task<> {
    Census census;
    auto [sender, receiver] = mpsc::channel<Census::Token>(1);
    sender.try_send(census.token()).value();
    auto sending = sender.send(census.token());
    co_await poll_once(sending);
    std::optional(std::move(receiver)).reset();
    EXPECT_EQ(census.alive(), 1);
    auto outcome = co_await sending;
    EXPECT_EQ(outcome.error().reason, SendFailure::closed);
    outcome.error().value.reset();
    EXPECT_EQ(census.alive(), 0);
    EXPECT_TRUE(sender.is_closed());
  });
}

TEST_P(Channels, RecvDrainsTheBufferAndEndsAfterTheLastSender) {
  run([]() -> Task<> {
    auto [sender, receiver] = mpsc::channel<int>(2);
    mpsc::Sender<int> copy = sender;
    sender.try_send(1).value();
    sender.close();
    EXPECT_EQ(co_await receiver.recv(), 1);
    EXPECT_FALSE(co_await timeout(1ms, receiver.recv()));
    copy.try_send(2).value();
    copy.close();
    EXPECT_EQ(co_await receiver.recv(), 2);
    EXPECT_EQ(co_await receiver.recv(), std::nullopt);
    EXPECT_THROW((void)copy.send(3), UsageError);
  });
}

TEST_P(Channels, APendingSendKeepsTheChannelOpen) {
  run([]() -> Task<> {
    auto [sender, receiver] = mpsc::channel<int>(1);
    auto sending = sender.send(1);
    sender.close();
    EXPECT_FALSE(co_await timeout(1ms, receiver.recv()));
    EXPECT_TRUE(co_await sending);
    EXPECT_EQ(co_await receiver.recv(), 1);
    EXPECT_EQ(co_await receiver.recv(), std::nullopt);
  });
}

TEST_P(Channels, AReservationHoldsASlotUntilItIsDropped) {
  run([]() -> Task<> {
    auto [sender, receiver] = mpsc::channel<int>(1);
    auto reservation = co_await sender.reserve();
    EXPECT_FALSE(sender.try_send(1));
    reservation.reset();
    EXPECT_TRUE(sender.try_send(1));
  });
}

TEST_P(Channels, CloseKeepsWhatIsBufferedOrReserved) {
  run([]() -> Task<> {
    auto [sender, receiver] = mpsc::channel<int>(3);
    sender.try_send(1).value();
    auto used = co_await sender.reserve();
    auto unused = co_await sender.reserve();
    receiver.close();
    EXPECT_EQ((co_await sender.send(9)).error().value, 9);
    EXPECT_FALSE(co_await sender.reserve());

    used->send(2);
    EXPECT_THROW(used->send(3), UsageError);
    EXPECT_EQ(co_await receiver.recv(), 1);
    EXPECT_EQ(co_await receiver.recv(), 2);
    auto last = spawn(receiver.recv());
    EXPECT_FALSE(co_await timeout(1ms, last));
    unused.reset();
    EXPECT_EQ((co_await last).value(), std::nullopt);
  });
}

TEST_P(Channels, ACancelledSenderPassesItsSlotOn) {
  run([]() -> Task<> {
    auto [sender, receiver] = mpsc::channel<int>(1);
    sender.try_send(1).value();
    std::optional first(sender.send(2));
    co_await poll_once(*first);
    auto second = spawn(sender.send(3));
    co_await sleep(1ms);
    EXPECT_EQ(receiver.try_recv(), 1);
    first.reset();
    EXPECT_EQ(co_await receiver.recv(), 3);
  });
}

TEST(Channel, NeedsACapacity) {
  EXPECT_THROW(mpsc::channel<int>(0), UsageError);
}

TEST_P(Channels, AOneshotGivesItsValueOrSaysWhichEndHasGone) {
  run([]() -> Task<> {
    auto sent = oneshot::channel<int>();
    EXPECT_FALSE(co_await timeout(1ms, sent.second));
    EXPECT_TRUE(sent.first.send(1));
    EXPECT_THROW((void)sent.first.send(2), UsageError);
    EXPECT_EQ(co_await sent.second, 1);

    auto no_sender = std::move(oneshot::channel<int>().second);
    EXPECT_EQ(co_await no_sender, std::nullopt);

    auto no_receiver = std::move(oneshot::channel<int>().first);
    EXPECT_TRUE(no_receiver.is_closed());
    EXPECT_EQ(no_receiver.send(3).error().value, 3);
  });
}

} // namespace
} // namespace awaitlint::rt::test
