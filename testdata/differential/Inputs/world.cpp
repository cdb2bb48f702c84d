#include "world.h"

using namespace std::chrono_literals;

namespace {

constexpr int draws_per_unit_of_size = 30;
constexpr std::size_t pipe_capacity = 3;
constexpr int full_pipes = 4;

enum Trait { bias = 1, pace, slowness, volume, hangs_up };

/// The finaliser of SplitMix64.
std::uint64_t mix(std::uint64_t bits) {
  bits += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

/// Locked before any monitor exists, so it is no coroutine's lock.
std::timed_mutex taken_mutex;
const std::unique_lock taken_for_good(taken_mutex);

rt::Duration delay_at(World& world, int site) {
  static constexpr std::array limits_ms{2, 6, 20, 100};
  return world.draw(site, limits_ms[world.habit(site, pace, 4)]) * 1ms;
}

rt::Duration effort_at(World& world, int site) {
  const int habit = world.habit(site, slowness, 3);
  return delay_at(world, site) + (habit < 2 ? habit : world.draw(site, 2)) * 1h;
}

bool stays(World& world, int site) {
  return world.habit(site, hangs_up, 5) != 0 || world.draw(site, 4) != 0;
}

rt::Task<> feed(World& world, int site, rt::Writer writer) {
  do
    co_await rt::sleep(delay_at(world, site));
  while (co_await writer.write_some(world.draw(site, 3) ? "ab" : "c\n") &&
         stays(world, site));
}

rt::Task<> feed(World& world, int site, rt::mpsc::Sender<int> sender) {
  do
    co_await rt::sleep(delay_at(world, site));
  while (co_await sender.send(site) && stays(world, site));
}

rt::Task<> feed(World& world, int site, rt::mpsc::Sender<int> sender,
                int count) {
  for (; count > 0; --count) {
    co_await rt::sleep(delay_at(world, site));
    if (!co_await sender.send(count))
      break;
  }
}

rt::Task<> feed(World& world, int site, rt::oneshot::Sender<int> sender) {
  co_await rt::sleep(effort_at(world, site));
  (void)sender.send(site);
}

rt::Task<> drain(World& world, int site, rt::Reader reader) {
  std::array<char, 2> buffer;
  do
    co_await rt::sleep(delay_at(world, site));
  while (stays(world, site) &&
         (co_await reader.read_some(buffer)).value() != 0);
}

rt::Task<> drain(World& world, int site, rt::mpsc::Receiver<int> receiver) {
  do
    co_await rt::sleep(delay_at(world, site));
  while (co_await receiver.recv() && stays(world, site));
}

rt::Task<> hold(World& world, int site, std::optional<rt::Permit>) {
  co_await rt::sleep(delay_at(world, site));
}

} // namespace

int World::hash(int site, int index, int bound) const {
  return static_cast<int>(mix(mix(mix(seed_) + site) + index) % bound);
}

int World::habit(int site, int trait, int bound) const {
  return hash(site, -trait, bound);
}

int World::draw(int site, int bound) {
  if (++draws_ > size_ * draws_per_unit_of_size)
    exhausted_();
  return hash(site, draws_at_[site]++, bound);
}

int World::amount(int site) {
  const int few = draw(site, 4);
  return habit(site, volume, 3) == 0 ? size_ : few;
}

rt::Task<> World::prepare() {
  for (int made = 0; made < full_pipes; ++made) {
    rt::Pipe& pipe = full_pipes_.emplace_back(rt::memory_pipe(pipe_capacity));
    (void)co_await pipe.second.write_all(std::string(pipe_capacity, 'x'));
  }
}

rt::Pipe World::full_pipe() {
  if (full_pipes_.empty())
    return rt::memory_pipe(pipe_capacity);
  rt::Pipe pipe = std::move(full_pipes_.back());
  full_pipes_.pop_back();
  return pipe;
}

bool Input::flip(int site) noexcept {
  const bool toss = world_.draw(site, 2);
  const int habit = world_.habit(site, bias, 4);
  return habit < 2 ? habit : toss;
}

int Input::pick(int site) noexcept {
  const int toss = world_.draw(site, 3);
  const int habit = world_.habit(site, bias, 6);
  return habit < 3 ? habit : toss;
}

rt::Duration Input::delay(int site) noexcept { return delay_at(world_, site); }

rt::Duration Input::effort(int site) noexcept {
  return effort_at(world_, site);
}

std::mutex& Input::mutex() noexcept { return world_.mutexes.emplace_back(); }

std::shared_mutex& Input::shared_mutex() noexcept {
  return world_.shared_mutexes.emplace_back();
}

std::timed_mutex& Input::busy_mutex(int site) noexcept {
  return flip(site) ? taken_mutex : world_.timed_mutexes.emplace_back();
}

int& Input::counter() noexcept { return world_.counters.emplace_back(); }

void Input::compete(int site, const rt::Semaphore& semaphore) noexcept {
  if (flip(site))
    rt::spawn(hold(world_, site, semaphore.try_acquire(3)));
}

rt::Reader Input::reader(int site) noexcept {
  auto [reader, writer] = rt::memory_pipe(pipe_capacity);
  rt::spawn(feed(world_, site, std::move(writer)));
  return std::move(reader);
}

rt::Writer Input::writer(int site) noexcept {
  auto [reader, writer] =
      flip(site) ? world_.full_pipe() : rt::memory_pipe(pipe_capacity);
  rt::spawn(drain(world_, site, std::move(reader)));
  return std::move(writer);
}

rt::mpsc::Receiver<int> Input::inbox(int site) noexcept {
  auto [sender, receiver] = rt::mpsc::channel<int>(1);
  rt::spawn(feed(world_, site, std::move(sender)));
  return std::move(receiver);
}

rt::mpsc::Sender<int> Input::outbox(int site) noexcept {
  auto [sender, receiver] = rt::mpsc::channel<int>(1);
  if (flip(site))
    (void)sender.try_send(0); // Another sender has filled it.
  rt::spawn(drain(world_, site, std::move(receiver)));
  return std::move(sender);
}

rt::oneshot::Receiver<int> Input::reply(int site) noexcept {
  auto [sender, receiver] = rt::oneshot::channel<int>();
  rt::spawn(feed(world_, site, std::move(sender)));
  return std::move(receiver);
}

rt::mpsc::Receiver<int> Input::requests(int site) noexcept {
  auto [sender, receiver] = rt::mpsc::channel<int>(1);
  rt::spawn(feed(world_, site, std::move(sender), world_.amount(site)));
  return std::move(receiver);
}

rt::Task<int> Input::length(int site) noexcept {
  co_await rt::sleep(delay(site));
  co_return world_.amount(site);
}
