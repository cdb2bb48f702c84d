# POSIX threads and waits. A lock's calls take its address, and give 0 on success.
version: 1

functions:
  - role: lock
    names: [pthread_mutex_lock, pthread_rwlock_rdlock, pthread_rwlock_wrlock,
            pthread_spin_lock]
  - role: try-lock
    success: 0
    names: [pthread_mutex_trylock, pthread_mutex_timedlock, pthread_mutex_clocklock,
            pthread_rwlock_tryrdlock, pthread_rwlock_trywrlock,
            pthread_rwlock_timedrdlock, pthread_rwlock_timedwrlock,
            pthread_rwlock_clockrdlock, pthread_rwlock_clockwrlock,
            pthread_spin_trylock]
  - role: unlock
    names: [pthread_mutex_unlock, pthread_rwlock_unlock, pthread_spin_unlock]
  - role: blocks
    extern-c: true
    names: [pthread_cond_wait, pthread_cond_timedwait, pthread_cond_clockwait,
            pthread_barrier_wait, sem_wait, sem_timedwait,
            getaddrinfo, gethostbyname, system]
  - {role: blocks, extern-c: true, name: pthread_join, joins: true}
  - role: blocks
    extern-c: true
    names: [sleep, usleep, nanosleep, clock_nanosleep]
    advice:
      - text: await a timer
