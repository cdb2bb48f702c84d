# The thread locks, waits, containers and deferred calls of Qt.
version: 1

types:
  - {role: mutex, names: [QBasicMutex, QMutex, QRecursiveMutex, QReadWriteLock]}
  - {role: guard, names: [QMutexLocker, QReadLocker, QWriteLocker]}
  - {role: container, keeps: nothing, names: [QString, QByteArray, QList, QQueue, QStack, QSet,
                                              QMultiHash, QVarLengthArray]}
  - {role: container, keeps: nothing, keyed: true, name: QHash}
  - {role: container, keyed: true, name: QMap}
  - {role: container, name: QMultiMap}
  - {role: shared-pointer, names: [QSharedPointer, QWeakPointer]}
  - {role: unique-pointer, name: QScopedPointer}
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
  - role: adapter
    names: [QFuture::result, QFuture::results, QFuture::takeResult]
    synchronous: true
    blocks: true
    advice: [{needs: QCoro::Task, text: await the future}]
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
  - {of: container, role: is-empty, name: isEmpty}
  - {of: container, role: size, name: count, arity: 0}
  - {of: container, role: element, names: [first, last, constFirst, constLast, head], arity: 0}
  - {of: container, role: iterator, names: [constBegin, constFind, lowerBound, upperBound]}
  - {of: container, role: store, names: [prepend, enqueue]}
  - of: container
    role: remove
    names: [remove, removeAt, removeAll, removeOne, removeIf, removeFirst, removeLast, take,
            takeAt, takeFirst, takeLast, dequeue]
  - {role: content-address, names: [QSharedPointer::data, QScopedPointer::data]}
  - {role: assign, name: QSharedPointer::clear}
  - {role: address, name: QEnableSharedFromThis::sharedFromThis}
