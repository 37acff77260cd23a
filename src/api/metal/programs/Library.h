#pragma once

#include "api/metal/base/Object.h"
#include "ir/Signature.h"
#include "support/Cache.h"

namespace crosslane::metal {

struct Library final : Object {
  /// `origin` names the bytes in a message. Throws LibraryError.
  Library(std::string contents, std::string_view origin);

  const std::string bytes;
  const UnitSignature signature;
  const CacheKey identity;
};

} // namespace crosslane::metal
