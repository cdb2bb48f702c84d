# The thread locks and waits of Qt.
version: 1

types:
  - {role: mutex, names: [QBasicMutex, QMutex, QRecursiveMutex, QReadWriteLock]}
  - {role: guard, names: [QMutexLocker, QReadLocker, QWriteLocker]}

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
  # A timer ends its functor after calling it.
  - {role: spawn, name: QTimer::singleShot, given: coroutine, work: last, keeps: false}
  # An event loop runs the other tasks while it waits.
  - role: join
    names: [QEventLoop::exec, QCoreApplication::exec, QGuiApplication::exec,
            QApplication::exec, QThread::exec, QTest::qWait]
