// REQUIRES: boost
// RUN: %check_lint %s -- -I %S/Inputs

#include <corral.h>
#include <iterator>
#include <vector>
using namespace corral;
using namespace std::chrono_literals;
namespace asio = boost::asio;
using asio::ip::tcp;

void use(int);
Task<> save();

Task<> reads_one_result(Channel<int> &urgent, Channel<int> &normal) {
  for (;;) {
    auto [first, second] = co_await anyOf(urgent.receive(),
                                          normal.receive());
    // CHECK: :[[@LINE-1]]:43: warning: 'receive' can finish and still lose, which drops what it took from 'normal' [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:43: note: test each member of the result on its own, since several can be set
    if (first)
      use(**first);
    else if (second)
      use(**second);
  }
}

Task<> reads_every_result(Channel<int> &urgent, Channel<int> &normal) {
  for (;;) {
    auto [first, second] = co_await anyOf(urgent.receive(), normal.receive());
    if (first)
      use(**first);
    if (second)
      use(**second);
  }
}

Task<> collects_items(asio::io_context &io, Channel<int> &jobs) {
  std::vector<int> batch;
  while (batch.size() < 100)
    co_await anyOf(jobs.receive(std::back_inserter(batch)), sleepFor(io, 1s));
}

Task<> retries_a_read(asio::io_context &io, tcp::socket &peer) {
  char header[8];
  for (;;) {
    auto [size, late] = co_await anyOf(
        asio::async_read(peer, asio::buffer(header), asio_awaitable),
        sleepFor(io, 1s));
        // CHECK: :[[@LINE-2]]:9: warning: 'async_read' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
        // CHECK: :[[@LINE-5]]:3: note: this loop comes round again
        // CHECK: :[[@LINE-4]]:9: note: let it finish in a task of its own, or close the stream when it loses
    if (size)
      use(header[0]);
  }
}

Task<> gives_up(asio::io_context &io, tcp::socket &peer) {
  char header[8];
  for (;;) {
    auto [size, late] = co_await anyOf(
        asio::async_read(peer, asio::buffer(header), asio_awaitable),
        sleepFor(io, 1s));
    if (!size)
      co_return;
    use(header[0]);
  }
}

Task<> shields_the_read(asio::io_context &io, tcp::socket &peer) {
  char header[8];
  for (;;) {
    auto [size, late] = co_await anyOf(
        noncancellable(asio::async_read(peer, asio::buffer(header), asio_awaitable)),
        sleepFor(io, 1s));
    if (size)
      use(header[0]);
  }
}

Task<> forward(Channel<int> &jobs) {
  auto job = co_await jobs.receive();
  co_await save();
  use(*job);
}

Task<> cancels_between_steps(asio::io_context &io, Channel<int> &jobs) {
  for (;;)
    co_await anyOf(forward(jobs), sleepFor(io, 1s));
    // CHECK: :[[@LINE-1]]:20: warning: 'forward' can be cancelled halfway, and 'jobs' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-9]]:28: note: 'receive' takes data that is only in the coroutine's frame when it suspends again
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:20: note: let it finish in a task of its own, or close the stream when it loses
}

Task<> loser_is_joined(asio::io_context &io) {
  co_await anyOf(save(), sleepFor(io, 1s));
}

Task<> most_of_hands_back_what_it_has(asio::io_context &io, Channel<int> &left,
                                      Channel<int> &right) {
  for (;;) {
    auto [some, expired] =
        co_await anyOf(mostOf(left.receive(), right.receive()), sleepFor(io, 1s));
    if (!some)
      continue;
    auto [first, second] = *some;
    if (first)
      use(**first);
    if (second)
      use(**second);
  }
}
