// Forwards lines over TCP to a backend, through a full stack of services.
//
// A client may send many lines without waiting. Each goes to the backend on a
// connection of its own. The answers come as they are ready, each after the
// number of its line: "7 OK text", "7 BUSY" or "7 ERROR why". Under overload
// the gateway either sheds lines, or waits and so stops reading.

#include <awaitlint/rt.h>
#include <awaitlint/rt/service.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <string>
#include <string_view>

namespace rt = awaitlint::rt;
namespace service = rt::service;
using namespace std::chrono_literals;

namespace {

constexpr std::size_t max_connections = 100;
constexpr std::size_t max_unanswered_per_connection = 64;
constexpr std::size_t max_unsent_per_connection = 64;
constexpr std::size_t max_queued = 16;
constexpr std::size_t max_at_backend = 4;
constexpr std::size_t max_calls_per_second = 5000;
constexpr std::size_t longest_line = 32 * 1024;
constexpr auto attempt_limit = 60s;
constexpr auto request_budget = 120s;
constexpr auto client_limit = 120s;
constexpr auto pause_after_accept_error = 100ms;

struct Settings {
  rt::SocketAddress address;
  rt::SocketAddress backend;
  bool sheds = false;
};

rt::Task<std::string> ask(rt::SocketAddress backend, std::string line) {
  rt::TcpStream stream = (co_await rt::TcpStream::connect(backend)).value();
  line += '\n';
  (co_await stream.write_all(line)).value();
  auto [incoming, outgoing] = std::move(stream).split();
  rt::BufferedReader lines(std::move(incoming), longest_line);
  co_return (co_await lines.read_line()).value();
}

void log_failure(const service::Attempt& attempt) {
  if (attempt.outcome == service::Outcome::failed)
    std::printf(
        "request %s attempt %zu failed: queued %.1Lf ms, worked %.1Lf ms\n",
        std::to_string(attempt.request_id).c_str(), attempt.number,
        attempt.queueing / 1.0ms, attempt.work / 1.0ms);
}

auto make_stack(rt::SocketAddress backend) {
  return service::ServiceBuilder()
      .layer(service::deadline_layer(request_budget))
      .layer(service::retry_layer({.max_attempts = 3, .backoff = 10ms}))
      .layer(service::buffer_layer(max_queued))
      .layer(service::trace_layer(log_failure))
      .layer(service::rate_limit_layer(max_calls_per_second, 1s))
      .layer(service::concurrency_limit_layer(max_at_backend))
      .layer(service::timeout_layer(attempt_limit))
      .build(service::service_fn([backend](std::string line) {
        return ask(backend, std::move(line));
      }));
}

std::atomic<std::size_t> peak_tasks{0};

void sample_tasks() {
  const std::size_t live = rt::current_executor().metrics().live_tasks;
  std::size_t peak = peak_tasks;
  while (peak < live && !peak_tasks.compare_exchange_weak(peak, live)) {
  }
}

rt::Task<> answer(std::size_t number, rt::Task<std::string> response,
                  rt::mpsc::Sender<std::string> answers, rt::Permit /*place*/) {
  std::string text;
  try {
    text = "OK " + co_await response;
  } catch (const service::Overloaded&) {
    text = "BUSY";
  } catch (const std::exception& error) {
    text = std::string("ERROR ") + error.what();
  }
  (void)co_await answers.send(std::to_string(number) + ' ' + text + '\n');
}

template <service::Service S>
rt::Task<> read_requests(rt::Reader incoming, S stack,
                         rt::mpsc::Sender<std::string> answers) {
  rt::BufferedReader lines(std::move(incoming), longest_line);
  const rt::Semaphore places(max_unanswered_per_connection);
  for (std::size_t number = 1; !answers.is_closed(); ++number) {
    // A client that does not read its answers is not read from either.
    rt::Permit place = co_await places.acquire();
    auto line = co_await rt::timeout(client_limit, lines.read_line());
    if (!line || !*line)
      co_return;
    try {
      // Before the spawn, so that a request that waits has no task.
      co_await stack.ready();
    } catch (const service::DeadlineExceeded&) {
      // The client gets the answers that are under way, and is then cut off.
      co_return;
    }
    rt::spawn(answer(number, stack.call(std::move(**line)), answers,
                     std::move(place)));
    sample_tasks();
  }
}

/// Ends once the client has stopped sending and has all its answers.
rt::Task<> write_answers(rt::Writer outgoing,
                         rt::mpsc::Receiver<std::string> answers) {
  while (const auto text = co_await answers.recv()) {
    const auto sent =
        co_await rt::timeout(client_limit, outgoing.write_all(*text));
    if (!sent || !*sent)
      co_return;
  }
}

template <service::Service S>
rt::Task<> converse(rt::TcpStream stream, S stack, rt::Permit /*place*/) {
  auto [incoming, outgoing] = std::move(stream).split();
  auto [sender, receiver] =
      rt::mpsc::channel<std::string>(max_unsent_per_connection);
  co_await rt::join(
      read_requests(std::move(incoming), std::move(stack), std::move(sender)),
      write_answers(std::move(outgoing), std::move(receiver)));
}

template <service::Service S>
rt::Task<> accept_clients(rt::TcpListener listener, S stack) {
  const rt::Semaphore places(max_connections);
  for (;;) {
    rt::Permit place = co_await places.acquire();
    if (auto client = co_await listener.accept()) {
      rt::spawn(converse(std::move(*client), stack, std::move(place)));
    } else {
      std::fprintf(stderr, "accept: %s\n", client.error().message().c_str());
      co_await rt::sleep(pause_after_accept_error);
    }
  }
}

rt::Task<> serve(Settings settings) {
  rt::Signal interrupt = rt::Signal::listen(SIGINT).value();
  rt::Signal terminate = rt::Signal::listen(SIGTERM).value();
  rt::TcpListener listener = rt::TcpListener::bind(settings.address).value();
  std::printf("listening on %s\n", to_string(listener.local_address()).c_str());
  std::fflush(stdout);

  const auto stack = make_stack(settings.backend);
  rt::Task<> accepting =
      settings.sheds
          ? accept_clients(std::move(listener), service::LoadShed(stack))
          : accept_clients(std::move(listener), stack);
  co_await rt::select(interrupt.wait(), terminate.wait(), std::move(accepting));
}

std::optional<Settings> parse_settings(int argc, char** argv) {
  if (argc != 4)
    return std::nullopt;
  const auto address = rt::SocketAddress::parse(argv[1]);
  const auto backend = rt::SocketAddress::parse(argv[2]);
  const std::string_view mode = argv[3];
  if (!address || !backend || (mode != "shed" && mode != "wait"))
    return std::nullopt;
  return Settings{*address, *backend, mode == "shed"};
}

} // namespace

int main(int argc, char** argv) {
  const std::optional<Settings> settings = parse_settings(argc, argv);
  if (!settings) {
    std::fprintf(stderr, "usage: %s IP:PORT BACKEND_IP:PORT shed|wait\n",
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
  std::printf("stopped; at most %zu tasks were alive\n", peak_tasks.load());
}
