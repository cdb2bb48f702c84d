// Echoes lines over TCP, with a cap on connections, keep-alive pings, and an
// orderly shutdown on SIGINT or SIGTERM.

#include <awaitlint/rt.h>

#include <charconv>
#include <csignal>
#include <cstdio>
#include <string>
#include <string_view>

namespace rt = awaitlint::rt;
using namespace std::chrono_literals;

namespace {

constexpr std::size_t longest_line = 4096;
constexpr int most_unanswered_pings = 3;
constexpr auto drain_limit = 5s;
constexpr auto pause_after_accept_error = 100ms;

struct Settings {
  rt::SocketAddress address = rt::SocketAddress::loopback();
  unsigned max_connections = 100;
  unsigned keep_alive_ms = 10'000;
};

rt::Task<> converse(rt::TcpStream stream, rt::Duration keep_alive,
                    rt::CancellationToken stop) {
  auto [incoming, outgoing] = std::move(stream).split();
  // A line that is half read when another branch wins stays in this buffer.
  rt::BufferedReader lines(std::move(incoming), longest_line);

  for (int pings = 0;;) {
    const auto event = co_await rt::select_biased(
        stop.cancelled(), lines.read_line(), rt::sleep(keep_alive));
    std::string reply;
    if (event.index() == 0) {
      break;
    } else if (const auto* line = std::get_if<1>(&event)) {
      if (!*line)
        co_return;
      pings = 0;
      reply = **line + '\n';
    } else {
      if (++pings > most_unanswered_pings)
        break;
      reply = "PING\n";
    }
    // The stream is dropped on expiry, so a torn reply does no harm.
    const auto sent =
        co_await rt::timeout(keep_alive, outgoing.write_all(reply));
    if (!sent || !*sent)
      co_return;
  }
  (void)co_await rt::timeout(keep_alive, outgoing.write_all("BYE\n"));
}

rt::Task<> accept_until_stopped(rt::TcpListener listener,
                                rt::JoinSet<>& connections, Settings settings,
                                rt::CancellationToken stop) {
  const std::chrono::milliseconds keep_alive(settings.keep_alive_ms);
  for (;;) {
    // At the cap, new clients wait in the kernel's queue.
    const bool has_room = connections.size() < settings.max_connections;
    auto event = co_await rt::select_biased(
        stop.cancelled(),
        rt::when(!connections.empty(), connections.join_next()),
        rt::when(has_room, listener.accept()));
    if (event.index() == 0)
      co_return;
    if (const auto* ended = std::get_if<1>(&event)) {
      if (!**ended)
        std::fputs("a connection's task failed\n", stderr);
    } else if (auto& client = std::get<2>(event)) {
      connections.spawn(converse(std::move(*client), keep_alive, stop));
    } else {
      std::fprintf(stderr, "accept: %s\n", client.error().message().c_str());
      co_await rt::sleep(pause_after_accept_error);
    }
  }
}

rt::Task<> stop_on_either(rt::Signal first, rt::Signal second,
                          rt::CancellationToken stop) {
  co_await rt::select(first.wait(), second.wait());
  stop.cancel();
}

rt::Task<> drain(rt::JoinSet<>& connections) {
  while (!connections.empty())
    co_await connections.join_next();
}

rt::Task<> serve(Settings settings) {
  rt::Signal interrupt = rt::Signal::listen(SIGINT).value();
  rt::Signal terminate = rt::Signal::listen(SIGTERM).value();
  rt::TcpListener listener = rt::TcpListener::bind(settings.address).value();
  std::printf("listening on %s\n", to_string(listener.local_address()).c_str());
  std::fflush(stdout);

  const rt::CancellationToken stop;
  rt::JoinSet connections;
  co_await rt::try_join(
      stop_on_either(std::move(interrupt), std::move(terminate), stop),
      accept_until_stopped(std::move(listener), connections, settings, stop));

  // Intake has stopped and the connections know; those that linger are aborted.
  co_await rt::timeout(drain_limit, drain(connections));
  std::printf("stopped; %zu connections were aborted\n", connections.size());
  co_await connections.shutdown();
}

bool parse_positive(std::string_view text, unsigned& number) {
  const char* const end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, number);
  return parsed.ec == std::errc() && parsed.ptr == end && number != 0;
}

std::optional<Settings> parse_settings(int argc, char** argv) {
  Settings settings;
  if (argc > 1) {
    const auto address = rt::SocketAddress::parse(argv[1]);
    if (!address)
      return std::nullopt;
    settings.address = *address;
  }
  if (argc > 4 ||
      (argc > 2 && !parse_positive(argv[2], settings.max_connections)) ||
      (argc > 3 && !parse_positive(argv[3], settings.keep_alive_ms)))
    return std::nullopt;
  return settings;
}

} // namespace

int main(int argc, char** argv) {
  const std::optional<Settings> settings = parse_settings(argc, argv);
  if (!settings) {
    std::fprintf(stderr,
                 "usage: %s [IP:PORT [MAX_CONNECTIONS [KEEP_ALIVE_MS]]]\n",
                 argv[0]);
    return 2;
  }
  try {
    rt::Runtime runtime({.scheduler = rt::SchedulerKind::multi_thread});
    runtime.block_on(serve(*settings));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
    return 1;
  }
}
