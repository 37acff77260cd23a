#pragma once

#include "api/metal/programs/Library.h"

#include <crosslane/metal.h>
#include <map>
#include <span>

namespace crosslane::metal {

/// A kernel of a library, and values for its function constants.
struct Function final : Object {
  /// Throws LibraryError.
  Function(Library &library, std::string_view name, std::span<const CmtlConstant> values);

  const Ref<Library> library;
  const KernelSignature &kernel;
  std::map<uint32_t, std::string> constants;
};

} // namespace crosslane::metal
