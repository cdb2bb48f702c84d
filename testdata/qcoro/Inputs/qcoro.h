// A stand-in for the parts of QCoro that the tests use.

#pragma once

#include "../../Inputs/stand-in.h"
#include "../../qt/Inputs/QtCore"
#include <chrono>

struct QByteArray {};
struct QString {};
struct QTcpServer;
struct QTcpSocket;
struct QIODevice;

namespace QCoro {

template <class T = void> struct Task : stand_in::task<Task<T>, T> {
  template <class F> Task<> then(F &&) UNSEEN
};
template <class T = void> struct LazyTask : stand_in::task<LazyTask<T>, T> {};
template <class T> T waitFor(Task<T> &&);
Task<> sleepFor(std::chrono::seconds);

namespace detail {
struct QCoroIODevice {
  Task<QByteArray> readLine();
};
struct QCoroTcpServer {
  Task<QTcpSocket *> waitForNewConnection();
};
} // namespace detail

} // namespace QCoro

QCoro::detail::QCoroIODevice qCoro(QIODevice &);
QCoro::detail::QCoroTcpServer qCoro(QTcpServer &);
