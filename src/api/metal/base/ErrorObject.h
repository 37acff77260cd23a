#pragma once

#include "api/metal/base/Boundary.h"

namespace crosslane::metal {

enum class LibraryCode : uint8_t {
  Unsupported = 1,
  Internal = 2,
  CompileFailure = 3,
  FunctionNotFound = 5,
  FileNotFound = 6,
};

enum class CommandCode : uint8_t {
  Internal = 1,
  Timeout = 2,
  PageFault = 3,
  InvalidResource = 9,
  StackOverflow = 12,
};

/// Why a library, a function or a pipeline cannot be made.
class LibraryError : public std::runtime_error {
public:
  LibraryError(LibraryCode code, const std::string &message)
      : std::runtime_error(message), code(code) {}

  LibraryCode code;
};

struct ErrorObject final : Object {
  ErrorObject(LibraryCode code, std::string message)
      : Object("NSError"), domain("MTLLibraryErrorDomain"), code(static_cast<long>(code)),
        message(std::move(message)) {}
  ErrorObject(CommandCode code, std::string message)
      : Object("NSError"), domain("MTLCommandBufferErrorDomain"), code(static_cast<long>(code)),
        message(std::move(message)) {}

  const char *const domain;
  const long code;
  const std::string message;
};

/// The boundary of a call that has an error to fill in.
Handle createOrExplain(CmtlError **error, const std::function<Ref<Object>()> &create) noexcept;

} // namespace crosslane::metal
