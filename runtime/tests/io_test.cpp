#include "fixture.h"
#include "probes.h"

#include <array>
#include <csignal>
#include <vector>

#include <netinet/in.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

namespace awaitlint::rt::test {
namespace {

SUITE_ON_EVERY_SCHEDULER(Io);
SUITE_ON_REAL_SCHEDULERS(RealIo);

struct Connection {
  TcpStream client;
  TcpStream server;
};

Task<Connection> connect_on_loopback() {
  TcpListener listener = TcpListener::bind(SocketAddress::loopback()).value();
  const SocketAddress address = listener.local_address();
  auto ends = co_await try_join(TcpStream::connect(address), listener.accept());
  co_return Connection{std::move(std::get<0>(*ends)),
                       std::move(std::get<1>(*ends))};
}

/// More than the kernel buffers, so that the writer has to wait.
std::string long_text() {
  std::string block(4093, '\0');
  for (std::size_t index = 0; index < block.size(); ++index)
    block[index] = static_cast<char>(index * 31);
  std::string text;
  while (text.size() < 6'000'000)
    text += block;
  return text;
}

Task<> write_and_close(Writer writer, std::string text) {
  EXPECT_TRUE(co_await writer.write_all(text));
}

Task<> expect_intact(Reader reader, Writer writer) {
  const std::string sent = long_text();
  auto writing = spawn(write_and_close(std::move(writer), sent));
  std::string received(sent.size(), '\0');
  EXPECT_TRUE(co_await reader.read_exact(received));
  EXPECT_TRUE(received == sent);
  EXPECT_EQ((co_await reader.read_some(received)).value(), 0U);
  EXPECT_TRUE(co_await writing);
}

TEST_P(Io, APipeCarriesMoreThanItHolds) {
  run([]() -> Task<> {
    Pipe ends = pipe().value();
    co_await expect_intact(std::move(ends.first), std::move(ends.second));
  });
}

TEST_P(Io, TcpCarriesMoreThanItHolds) {
  run([]() -> Task<> {
    Connection link = co_await connect_on_loopback();
    co_await expect_intact(std::move(link.server).split().first,
                           std::move(link.client).split().second);
  });
}

TEST_P(RealIo, AReadGoesOnPastUrgentData) {
  run([]() -> Task<> {
    TcpListener listener = TcpListener::bind(SocketAddress::loopback()).value();
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(listener.local_address().port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    const int peer = ::socket(AF_INET, SOCK_STREAM, 0);
    EXPECT_EQ(::connect(peer, reinterpret_cast<const sockaddr*>(&address),
                        sizeof address),
              0);
    TcpStream server = (co_await listener.accept()).value();
    EXPECT_EQ(::send(peer, "ab!", 3, MSG_OOB), 3);
    EXPECT_EQ(::send(peer, "cd", 2, 0), 2);
    // By now the reactor has seen every edge that will come.
    co_await sleep(100ms);

    std::string received(4, '\0');
    EXPECT_TRUE(co_await timeout(5s, server.read_exact(received)));
    EXPECT_EQ(received, "abcd");
    ::close(peer);
  });
}

TEST_P(Io, AHalfClosedStreamStillReceives) {
  run([]() -> Task<> {
    Connection link = co_await connect_on_loopback();
    EXPECT_TRUE(link.client.set_nodelay(true));
    EXPECT_EQ(link.server.peer_address().host, SocketAddress::loopback().host);
    link.client.shutdown_write();
    std::array<char, 1> byte{};
    EXPECT_EQ((co_await link.server.read_exact(byte)).error(),
              IoError::end_of_stream);
    EXPECT_EQ((co_await link.server.write_some("!")).value(), 1U);
    EXPECT_TRUE(co_await link.client.read_exact(byte));
    EXPECT_EQ(byte[0], '!');
  });
}

TEST_P(Io, AnEndInTheMiddleOfAMessageIsAnError) {
  run([]() -> Task<> {
    Connection link = co_await connect_on_loopback();
    EXPECT_TRUE(co_await link.client.write_all("abc"));
    link.client.close();
    // Lets the data and the end come as one event.
    co_await sleep(2ms);
    std::array<char, 8> message{};
    EXPECT_EQ((co_await link.server.read_exact(message)).error(),
              IoError::truncated);
  });
}

TEST_P(RealIo, APeerResetIsAnError) {
  run([]() -> Task<> {
    Connection link = co_await connect_on_loopback();
    std::array<char, 1> byte{};
    EXPECT_TRUE(co_await link.server.write_all("ab"));
    EXPECT_TRUE(co_await link.client.read_exact(byte));
    // Closing with a byte unread sends a reset.
    link.client.close();
    EXPECT_EQ((co_await link.server.read_some(byte)).error(),
              std::errc::connection_reset);
    EXPECT_EQ((co_await link.server.write_all("c")).error(),
              std::errc::broken_pipe);
  });
}

TEST_P(Io, WritingToAPipeWithNoReaderIsAnErrorAndNoSignal) {
  run([]() -> Task<> {
    Pipe ends = pipe().value();
    ends.first.close();
    EXPECT_EQ((co_await ends.second.write_all("x")).error(),
              std::errc::broken_pipe);
  });
}

TEST_P(Io, BindAndConnectReportTheirErrors) {
  run([]() -> Task<> {
    TcpListener listener = TcpListener::bind(SocketAddress::loopback()).value();
    const SocketAddress address = listener.local_address();
    EXPECT_EQ(TcpListener::bind(address).error(), std::errc::address_in_use);
    listener.close();
    EXPECT_EQ((co_await TcpStream::connect(address)).error(),
              std::errc::connection_refused);
    EXPECT_THROW((void)listener.accept(), UsageError);
  });
}

TEST_P(Io, ClosingFailsWhatIsPending) {
  run([]() -> Task<> {
    Pipe ends = pipe().value();
    TcpListener listener = TcpListener::bind(SocketAddress::loopback()).value();
    std::array<char, 1> byte{};
    auto reading = spawn(ends.first.read_some(byte));
    auto accepting = spawn(listener.accept());
    co_await sleep(1ms);
    ends.first.close();
    listener.close();
    EXPECT_EQ((co_await reading)->error(), std::errc::operation_canceled);
    EXPECT_EQ((co_await accepting)->error(), std::errc::operation_canceled);
    EXPECT_THROW((void)ends.first.read_some(byte), UsageError);
  });
}

/// Forbids new descriptors for as long as it exists.
class NoDescriptors {
public:
  NoDescriptors() {
    getrlimit(RLIMIT_NOFILE, &before_);
    const rlimit none{0, before_.rlim_max};
    setrlimit(RLIMIT_NOFILE, &none);
  }
  ~NoDescriptors() { setrlimit(RLIMIT_NOFILE, &before_); }

private:
  rlimit before_{};
};

TEST_P(RealIo, RunningOutOfDescriptorsIsAnError) {
  run([]() -> Task<> {
    TcpListener listener = TcpListener::bind(SocketAddress::loopback()).value();
    const SocketAddress address = listener.local_address();
    const Result<TcpStream> client = co_await TcpStream::connect(address);
    std::vector<std::error_code> errors;
    {
      const NoDescriptors limit;
      errors.push_back((co_await listener.accept()).error());
      errors.push_back((co_await TcpStream::connect(address)).error());
      errors.push_back(TcpListener::bind(SocketAddress::loopback()).error());
      errors.push_back(pipe().error());
    }
    EXPECT_THAT(errors, testing::Each(std::errc::too_many_files_open));
    EXPECT_TRUE(co_await listener.accept());
  });
}

TEST_P(Io, ALosingReadOrAcceptHasTakenNothing) {
  run([]() -> Task<> {
    TcpListener listener = TcpListener::bind(SocketAddress::loopback()).value();
    const SocketAddress address = listener.local_address();
    auto accepting = listener.accept();
    co_await poll_once(accepting);
    TcpStream client = (co_await TcpStream::connect(address)).value();
    co_await sleep(2ms);
    co_await select_biased(ready(0), std::move(accepting));
    TcpStream server = (co_await listener.accept()).value();

    std::array<char, 1> byte{};
    auto reading = server.read_some(byte);
    co_await poll_once(reading);
    EXPECT_TRUE(co_await client.write_all("x"));
    co_await sleep(2ms);
    co_await select_biased(ready(0), std::move(reading));
    EXPECT_EQ(byte[0], '\0');
    EXPECT_TRUE(co_await server.read_exact(byte));
    EXPECT_EQ(byte[0], 'x');
  });
}

TEST_P(Io, ABufferedReaderKeepsHalfAMessageThroughATimeout) {
  run([]() -> Task<> {
    Pipe ends = pipe().value();
    BufferedReader reader(std::move(ends.first));
    EXPECT_TRUE(co_await ends.second.write_all("hel"));
    while (reader.buffered() != "hel")
      EXPECT_FALSE(co_await timeout(1ms, reader.read_line()));

    EXPECT_TRUE(co_await ends.second.write_all("lo\n\n1234a;rest"));
    ends.second.close();
    EXPECT_EQ((co_await reader.read_line()).value(), "hello");
    EXPECT_EQ((co_await reader.read_line()).value(), "");
    EXPECT_EQ((co_await reader.read_exact(4)).value(), "1234");
    EXPECT_EQ((co_await reader.read_until(';')).value(), "a");
    EXPECT_EQ((co_await reader.read_line()).error(), IoError::truncated);
    EXPECT_EQ((co_await reader.read_exact(4)).value(), "rest");
    EXPECT_EQ((co_await reader.read_line()).error(), IoError::end_of_stream);
  });
}

TEST(BufferedReader, RefusesAMessageAboveItsLimit) {
  simulate([]() -> Task<> {
    constexpr std::size_t limit = 10'000;
    Pipe ends = pipe().value();
    BufferedReader reader(std::move(ends.first), limit);
    const std::string text =
        std::string(limit, 'a') + '\n' + std::string(limit + 1, 'b');
    EXPECT_TRUE(co_await ends.second.write_all(text));
    EXPECT_EQ((co_await reader.read_exact(limit + 1)).error(),
              IoError::too_long);
    EXPECT_EQ((co_await reader.read_line())->size(), limit);
    EXPECT_EQ((co_await reader.read_line()).error(), IoError::too_long);
  });
}

TEST_P(Io, NeedsItsDriver) {
  RuntimeOptions without = options();
  without.enable_io = false;
  run_on(without, []() -> Task<> {
    EXPECT_THAT([] { (void)pipe(); },
                testing::ThrowsMessage<UsageError>(HasSubstr("enable_io")));
    EXPECT_THROW((void)TcpListener::bind(SocketAddress::loopback()),
                 UsageError);
    EXPECT_THROW((void)Signal::listen(SIGUSR1), UsageError);
    co_return;
  });
}

TEST_P(RealIo, FailsOnceTheStreamsRuntimeHasGone) {
  Pipe ends = Runtime(options()).block_on(
      []() -> Task<Pipe> { co_return pipe().value(); });
  std::array<char, 1> byte{};
  EXPECT_EQ(Runtime().block_on(ends.first.read_some(byte)).error(),
            std::errc::operation_canceled);
}

TEST_P(RealIo, EverySignalListenerSeesEachDelivery) {
  run([]() -> Task<> {
    Signal first = Signal::listen(SIGUSR1).value();
    Signal second = Signal::listen(SIGUSR1).value();
    for (int round = 0; round < 3; ++round) {
      EXPECT_FALSE(co_await timeout(1ms, first.wait()));
      std::raise(SIGUSR1);
      co_await join(first.wait(), second.wait());
    }
    EXPECT_EQ(Signal::listen(SIGKILL).error(), std::errc::invalid_argument);
  });
  EXPECT_EQ(std::signal(SIGUSR1, SIG_DFL), SIG_DFL);
}

TEST(SocketAddress, ParsesWhatItPrints) {
  for (const char* text : {"127.0.0.1:80", "[::1]:65535"})
    EXPECT_EQ(to_string(SocketAddress::parse(text).value()), text);
  for (const char* text : {"", "127.0.0.1", "127.0.0.1:", "127.0.0.1:65536",
                           "127.0.0.1:8x", "localhost:80", "::1:80", "[:80"})
    EXPECT_FALSE(SocketAddress::parse(text)) << text;
}

} // namespace
} // namespace awaitlint::rt::test
