// `stop` frees the totals before it waits for the upload that adds to them.
//
// RUN: %witness %s %t
// HARM: .*AddressSanitizer: SEGV

#include "../Inputs/program.h"

#include <memory>

struct Totals {
  std::size_t bytes = 0;
};

class Uploader {
public:
  void start(std::size_t size) { uploads_.spawn(upload(size)); }

  rt::Task<> stop() {
#ifdef FAULTY
    totals_.reset(); // warning
#endif
    stopping_.cancel();
    while (co_await uploads_.join_next()) {
    }
#ifndef FAULTY
    totals_.reset();
#endif
  }

private:
  rt::Task<> upload(std::size_t size) {
    co_await stopping_.cancelled();
    totals_->bytes += size;
  }

  std::unique_ptr<Totals> totals_ = std::make_unique<Totals>();
  rt::CancellationToken stopping_;
  rt::JoinSet<> uploads_;
};

rt::Task<> async_main() {
  Uploader uploader;
  uploader.start(512);
  co_await uploader.stop();
}
