// Each call of a service spends a wait for readiness on that same object.
// RUN: %check_lint %s

#include "../Inputs/rt.h"

struct Service {
  AWAITLINT_READY() Task<> ready();
  AWAITLINT_CALL() Task<int> call(int request);
};

struct Fallible {
  AWAITLINT_READY() Task<rt::Result<void>> ready();
  AWAITLINT_CALL() Task<int> call(int request);
};

bool urgent();
void warm_up(Service &service);

Task<> bad_never_readied(Service service) {
  co_await service.call(1);
  // CHECK: :[[@LINE-1]]:20: warning: 'service' is called with no successful wait for readiness, so no capacity is reserved for the request [async-call-without-ready]
  // CHECK: :[[@LINE-2]]:20: note: before each call, wait until that same object is ready
}

Task<> good_readied(Service service) {
  co_await service.ready();
  co_await service.call(1);
}

Task<> bad_called_twice(Service &service) {
  co_await service.ready();
  co_await service.call(1);
  co_await service.call(2);
  // CHECK: :[[@LINE-1]]:20: warning: 'service' is called again with no new wait for readiness, so no capacity is reserved for the request [async-call-without-ready]
  // CHECK: :[[@LINE-3]]:20: note: the call before it is here
  // CHECK: :[[@LINE-3]]:20: note: before each call, wait until that same object is ready
}

Task<> bad_readied_before_the_loop(Service &service, std::vector<int> batch) {
  co_await service.ready();
  for (const int request : batch)
    co_await service.call(request);
    // CHECK: :[[@LINE-1]]:22: warning: 'service' is called again with no new wait for readiness, so no capacity is reserved for the request [async-call-without-ready]
    // CHECK: :[[@LINE-3]]:3: note: this loop comes round again
    // CHECK: :[[@LINE-3]]:22: note: before each call, wait until that same object is ready
}

Task<> good_readied_in_the_loop(Service &service, std::vector<int> batch) {
  for (const int request : batch) {
    co_await service.ready();
    co_await service.call(request);
  }
}

Task<> bad_copy(Service service) {
  co_await service.ready();
  Service copy = service;
  co_await copy.call(1);
  // CHECK: :[[@LINE-1]]:17: warning: 'copy' is called with no successful wait for readiness, so no capacity is reserved for the request [async-call-without-ready]
  // CHECK: :[[@LINE-3]]:18: note: it is copied here, and a copy inherits no readiness
  // CHECK: :[[@LINE-3]]:17: note: before each call, wait until that same object is ready
}

Task<> good_move(Service service) {
  co_await service.ready();
  Service moved = std::move(service);
  co_await moved.call(1);
}

Task<> good_reference_and_pointer(std::shared_ptr<Service> service) {
  Service &same = *service;
  co_await same.ready();
  co_await service->call(1);
}

Task<> bad_other_object(Service &reads, Service &writes) {
  co_await reads.ready();
  co_await writes.call(1);
  // CHECK: :[[@LINE-1]]:19: warning: 'writes' is called with no successful wait for readiness, so no capacity is reserved for the request [async-call-without-ready]
  // CHECK: :[[@LINE-2]]:19: note: before each call, wait until that same object is ready
}

Task<> bad_one_branch(Service &service) {
  if (!urgent())
    co_await service.ready();
  co_await service.call(1);
  // CHECK: :[[@LINE-1]]:20: warning: 'service' is called with no successful wait for readiness, so no capacity is reserved for the request [async-call-without-ready]
  // CHECK: :[[@LINE-2]]:20: note: before each call, wait until that same object is ready
}

Task<> good_flag(Service &service, bool enabled) {
  if (enabled)
    co_await service.ready();
  if (enabled)
    co_await service.call(1);
}

Task<> bad_wait_timed_out(Service &service) {
  co_await rt::timeout(1s, service.ready());
  co_await service.call(1);
  // CHECK: :[[@LINE-1]]:20: warning: 'service' is called with no successful wait for readiness, so no capacity is reserved for the request [async-call-without-ready]
  // CHECK: :[[@LINE-2]]:20: note: before each call, wait until that same object is ready
}

Task<> good_wait_in_time(Service &service) {
  if (co_await rt::timeout(1s, service.ready()))
    co_await service.call(1);
}

Task<> bad_failure_is_caught(Service &service) {
  try {
    co_await service.ready();
  } catch (...) {
  }
  co_await service.call(1);
  // CHECK: :[[@LINE-1]]:20: warning: 'service' is called with no successful wait for readiness, so no capacity is reserved for the request [async-call-without-ready]
  // CHECK: :[[@LINE-2]]:20: note: before each call, wait until that same object is ready
}

Task<> bad_failure_is_ignored(Fallible &service) {
  (void)co_await service.ready();
  co_await service.call(1);
  // CHECK: :[[@LINE-1]]:20: warning: 'service' is called with no successful wait for readiness, so no capacity is reserved for the request [async-call-without-ready]
  // CHECK: :[[@LINE-2]]:20: note: before each call, wait until that same object is ready
}

Task<> good_failure_leaves(Fallible &service) {
  if (!co_await service.ready())
    co_return;
  co_await service.call(1);
}

Task<> prepare(Service &service) { co_await service.ready(); }

Task<> good_readied_by_a_helper(Service &service) {
  co_await prepare(service);
  co_await service.call(1);
}

Task<> good_readied_out_of_sight(Service &service) {
  warm_up(service);
  co_await service.call(1);
}

Task<int> send(Service &service) { return service.call(1); }

Task<> good_called_by_a_helper(Service &service) {
  co_await service.ready();
  co_await send(service);
}

Task<> bad_called_by_a_helper(Service &service) {
  co_await send(service);
  // CHECK: :[[@LINE-1]]:12: warning: 'service' is called with no successful wait for readiness, so no capacity is reserved for the request [async-call-without-ready]
  // CHECK: :[[@LINE-10]]:51: note: it is called here
  // CHECK: :[[@LINE-3]]:12: note: before each call, wait until that same object is ready
}

Task<int> forward(Service service) { co_return co_await service.call(1); }

Task<> good_moved_to_a_task(Service service) {
  co_await service.ready();
  co_await rt::spawn(forward(std::move(service)));
}

Task<> bad_copied_to_a_task(Service service) {
  co_await service.ready();
  co_await rt::spawn(forward(service));
  // CHECK: :[[@LINE-1]]:22: warning: this service is called with no successful wait for readiness, so no capacity is reserved for the request [async-call-without-ready]
  // CHECK: :[[@LINE-11]]:65: note: it is called here
  // CHECK: :[[@LINE-3]]:30: note: it is copied here, and a copy inherits no readiness
  // CHECK: :[[@LINE-4]]:22: note: before each call, wait until that same object is ready
}

Task<> good_element(std::vector<Service> &pool, int index) {
  co_await pool[index].ready();
  co_await pool[index].call(1);
}

class GoodLayer {
public:
  Task<> ready() { co_await inner.ready(); }
  Task<int> call(int request) { return inner.call(request); }

private:
  Service inner;
};

class GoodSwappingLayer {
public:
  AWAITLINT_READY() Task<> ready() { return inner.ready(); }
  AWAITLINT_CALL() Task<int> call(int request) {
    Service readied = std::exchange(inner, Service(inner));
    return readied.call(request);
  }

private:
  Service inner;
};

class BadLayer {
public:
  AWAITLINT_READY() Task<> ready() { co_return; }
  AWAITLINT_CALL() Task<int> call(int request) {
    return inner.call(request);
    // CHECK: :[[@LINE-1]]:18: warning: 'inner' is called with no successful wait for readiness, so no capacity is reserved for the request [async-call-without-ready]
    // CHECK: :[[@LINE-2]]:18: note: before each call, wait until that same object is ready
  }

private:
  Service inner;
};

class BadRetryLayer {
public:
  AWAITLINT_READY() Task<> ready() { return inner.ready(); }
  AWAITLINT_CALL() Task<int> call(int request) {
    if (const int response = co_await inner.call(request))
      co_return response;
    co_return co_await inner.call(request);
    // CHECK: :[[@LINE-1]]:30: warning: 'inner' is called again with no new wait for readiness, so no capacity is reserved for the request [async-call-without-ready]
    // CHECK: :[[@LINE-4]]:45: note: the call before it is here
    // CHECK: :[[@LINE-3]]:30: note: before each call, wait until that same object is ready
  }

private:
  Service inner;
};
