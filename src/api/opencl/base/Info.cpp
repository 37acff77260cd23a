#include "api/opencl/base/Info.h"

#include <algorithm>

namespace crosslane::opencl {

void InfoReply::putBytes(const void *bytes, size_t size) const {
  if (out) {
    check(capacity >= size);
    std::copy_n(static_cast<const char *>(bytes), size, static_cast<char *>(out));
  }
  setIfWanted(sizeOut, size);
}

void InfoReply::putText(std::string_view text) const {
  const std::string terminated(text);
  putBytes(terminated.c_str(), terminated.size() + 1);
}

} // namespace crosslane::opencl
