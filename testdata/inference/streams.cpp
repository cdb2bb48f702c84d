// An abstract stream, and a library's spawn that has no body.
// RUN: %check_lint %s -- -isystem %S/Inputs

#include "../Inputs/rt.h"
#include <context.h>
#include <span>
#include <stop_token>

struct Stream {
  virtual Task<size_t> async_read_some(std::span<char>) = 0;
  virtual Task<size_t> async_write_some(std::span<const char>) = 0;
  virtual void close() = 0;
};

Task<> read_all(Stream &from, std::span<char> into) {
  for (size_t done = 0; done != into.size();)
    done += co_await from.async_read_some(into.subspan(done));
}

Task<> bad_timeout(Stream &peer) {
  char header[8];
  for (;;)
    co_await rt::timeout(1s, read_all(peer, header));
    // CHECK: :[[@LINE-1]]:30: warning: 'read_all' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-8]]:27: note: 'async_read_some' takes data that is only in the coroutine's frame when it suspends again
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:30: note: keep it in a variable and pass that, so that it survives the expiry; then await it again, or 'abort' a handle
}

Task<> good_close(Stream &peer) {
  char header[8];
  co_await rt::timeout(1s, read_all(peer, header));
  peer.close();
}

Task<> bad_closure(lib::context &loop, int id) {
  loop.spawn([id]() -> Task<> { co_await rt::sleep(id * 1s); }());
  // CHECK: :[[@LINE-1]]:8: warning: this coroutine lambda outlives its closure, which holds its captures [async-dangling-borrow]
  // CHECK: :[[@LINE-2]]:55: note: the work uses it here
  // CHECK: :[[@LINE-3]]:65: note: its closure ends here
  // CHECK: :[[@LINE-4]]:8: note: pass the captures as parameters, or keep the lambda alive until its work ends
  co_return;
}

Task<> good_parameter(lib::context &loop, int id) {
  loop.spawn([](int id) -> Task<> { co_await rt::sleep(id * 1s); }(id));
  co_return;
}

Task<> watch(int &progress, std::stop_token);
Task<> good_librarys_guard_stops() {
  std::stop_source source;
  auto guard = lib::on_exit([&] { source.request_stop(); });
  int progress = 0;
  rt::spawn(watch(progress, source.get_token()));
  co_await rt::sleep(1s);
}

struct Listener {
  virtual Task<std::optional<int>> accept() = 0;
};
Task<> bad_accept(Listener &server) {
  for (;;)
    if (!co_await server.accept())
      continue;
      // CHECK: :[[@LINE-1]]:7: warning: this loop tries 'accept' again at once after an error, and spins as long as the error lasts [async-busy-loop]
      // CHECK: :[[@LINE-3]]:26: note: it fails here
      // CHECK: :[[@LINE-3]]:7: note: await a timer before the next attempt, or leave the loop
}

struct Channel {
  virtual Task<size_t> read(void *into, size_t size) = 0;
};
struct Disk {
  virtual Task<size_t> read(void *into, size_t size, size_t offset) = 0;
};
Task<> fill(Channel &from, char *into, size_t size) {
  for (size_t done = 0; done != size;)
    done += co_await from.read(into + done, size - done);
}
Task<> fill(Disk &from, char *into, size_t size) {
  for (size_t done = 0; done != size;)
    done += co_await from.read(into + done, size - done, done);
}

Task<> bad_address_and_size(Channel &peer) {
  char header[8];
  for (;;)
    co_await rt::timeout(1s, fill(peer, header, sizeof header));
    // CHECK: :[[@LINE-1]]:30: warning: 'fill' can be cancelled halfway, and 'peer' is then used again without the part already taken [async-cancel-unsafe-select]
    // CHECK: :[[@LINE-12]]:27: note: 'read' takes data that is only in the coroutine's frame when it suspends again
    // CHECK: :[[@LINE-4]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-4]]:30: note: keep it in a variable and pass that, so that it survives the expiry; then await it again, or 'abort' a handle
}

Task<> good_offset(Disk &disk) {
  char header[8];
  for (;;)
    co_await rt::timeout(1s, fill(disk, header, sizeof header));
}
