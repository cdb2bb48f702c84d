// An app's own header, in the library's namespace.

#pragma once

#include <winrt/base.h>

namespace winrt::App::implementation {
inline int read_now(const Windows::Foundation::IAsyncOperation<int> &setting) {
  return setting.get();
}
} // namespace winrt::App::implementation
