#include <coroutine>
#include <thread>
