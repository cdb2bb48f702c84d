# The thread locks, waits, strings and deferred calls of Qt.
version: 1

types:
  - {role: mutex, names: [QBasicMutex, QMutex, QRecursiveMutex, QReadWriteLock]}
  - {role: guard, names: [QMutexLocker, QReadLocker, QWriteLocker]}
  - {role: container, keeps: nothing, names: [QString, QByteArray]}
  - {role: view, names: [QStringView, QByteArrayView]}

functions:
  - role: lock
    names: [QReadWriteLock::lockForRead, QReadWriteLock::lockForWrite,
            QMutexLocker::relock, QReadLocker::relock, QWriteLocker::relock]
  - role: try-lock
    names: [QBasicMutex::tryLock, QMutex::tryLock, QRecursiveMutex::tryLock,
            QReadWriteLock::tryLockForRead, QReadWriteLock::tryLockForWrite]
  - {role: owns-lock, name: QMutexLocker::isLocked}
  - {role: blocks, name: QWaitCondition::wait}
  - {role: blocks, name: QThread::wait, joins: true}
  - {role: blocks, names: [QThread::sleep, QThread::msleep, QThread::usleep],
     advice: [{text: await a timer}]}
  - {role: blocks, name: QThreadPool::waitForDone, joins: true}
  - role: blocks
    names: [QIODevice::waitForReadyRead, QIODevice::waitForBytesWritten,
            QProcess::waitForStarted, QProcess::waitForFinished,
            QProcess::waitForReadyRead, QProcess::waitForBytesWritten,
            QAbstractSocket::waitForConnected, QAbstractSocket::waitForDisconnected,
            QAbstractSocket::waitForReadyRead, QAbstractSocket::waitForBytesWritten,
            QSslSocket::waitForConnected, QSslSocket::waitForDisconnected,
            QSslSocket::waitForReadyRead, QSslSocket::waitForBytesWritten,
            QLocalSocket::waitForConnected, QLocalSocket::waitForDisconnected,
            QLocalSocket::waitForReadyRead, QLocalSocket::waitForBytesWritten,
            QFuture::waitForFinished, QDBusPendingCall::waitForFinished,
            QDBusPendingCallWatcher::waitForFinished]
    expires: true
    advice:
      - {needs: QCoro::Task, text: await the same call of the wrapper that 'qCoro' returns}
      - text: await the signal instead
  - {role: blocks, names: [QProcess::execute, QSslSocket::waitForEncrypted]}
  # With more arguments, the first may be the mode NoBlock.
  - {role: blocks, name: QDBusAbstractInterface::call, arity: 1,
     advice: [{text: await 'asyncCall' instead}]}
  - {role: operation, name: QSemaphore::acquire, takes: permit, synchronous: true, blocks: true}
  - {role: operation, name: QSemaphore::tryAcquire, takes: permit, synchronous: true}
  - {role: operation, name: QSemaphore::release, gives: permit, synchronous: true}
  - {role: per-thread, name: QThreadStorage::localData}

  # These end their functor after calling it. A connection keeps its own until it
  # is disconnected, and so has no entry.
  - {role: spawn, name: QTimer::singleShot, given: coroutine, work: last, keeps: false}
  - {role: spawn, name: QMetaObject::invokeMethod, given: coroutine, work: 1, inline: true,
     keeps: false}
  # An event loop runs the other tasks while it waits.
  - role: join
    names: [QEventLoop::exec, QCoreApplication::exec, QGuiApplication::exec,
            QApplication::exec, QThread::exec, QTest::qWait]

  - {role: address, names: [QString::constData, QByteArray::constData]}
  - {role: is-empty, names: [QString::isEmpty, QByteArray::isEmpty]}
