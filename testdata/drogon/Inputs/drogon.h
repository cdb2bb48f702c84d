// A stand-in for the parts of Drogon that the tests use.

#pragma once

#include "../../Inputs/stand-in.h"
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace trantor {
struct EventLoop {
  void queueInLoop(std::function<void()> &&);
  void loop();
};
struct EventLoopThreadPool {
  EventLoop *getNextLoop();
};
} // namespace trantor

namespace drogon {

template <class T = void> struct Task : stand_in::task<Task<T>, T> {};
struct AsyncTask {
  using promise_type = stand_in::promise<AsyncTask, void>;
};
template <class F> void async_run(F &&) UNSEEN
template <class F> std::function<void()> async_func(F &&) UNSEEN
template <class A> stand_in::result_t<A> sync_wait(A &&);
stand_in::awaiter<void> when_all(std::vector<Task<>>);
stand_in::awaiter<void> switchThreadCoro(trantor::EventLoop *);
stand_in::awaiter<void> queueInLoopCoro(trantor::EventLoop *, std::function<void()>,
                                        trantor::EventLoop * = nullptr);
stand_in::awaiter<void> sleepCoro(trantor::EventLoop *, double);

template <class T> struct IOThreadStorage {
  T &operator*();
};

struct Mutex {
  stand_in::awaiter<void> lock();
  stand_in::awaiter<std::unique_lock<Mutex>> scoped_lock();
  void unlock();
};

using HttpRequestPtr = std::shared_ptr<struct HttpRequest>;
using HttpResponsePtr = std::shared_ptr<struct HttpResponse>;
enum class ReqResult {};
struct HttpClient {
  std::pair<ReqResult, HttpResponsePtr> sendRequest(const HttpRequestPtr &,
                                                    double = 0);
  void sendRequest(const HttpRequestPtr &,
                   std::function<void(ReqResult, const HttpResponsePtr &)> &&,
                   double = 0);
};

namespace orm {
struct Row {};
struct Result {
  const Row *begin() const;
  const Row *end() const;
};
struct DbClient {
  stand_in::awaiter<Result> execSqlCoro(const std::string &);
  Result execSqlSync(const std::string &);
};
template <class T> struct Mapper {
  std::vector<T> findAll();
};
template <class T> struct CoroMapper : Mapper<T> {
  stand_in::awaiter<std::vector<T>> findAll();
};
} // namespace orm

} // namespace drogon
