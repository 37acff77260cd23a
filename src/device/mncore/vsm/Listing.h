// What `assemble3` hands to `gpfn3_package_main`. As in the vendor's format, a step is a line that
// starts with `j`, an MV instruction one that starts with `m`, and debug statements stay as they
// are. The rest of such a line is VSM text, and not machine code.
#pragma once

#include "device/mncore/vsm/Assembler.h"

namespace crosslane::mncore {

/// Both throw AssemblyError.
std::string toListing(std::string_view text, std::string_view file, const AssemblyOptions &options);
std::shared_ptr<const Program> loadListing(std::string_view listing, std::string_view file);

} // namespace crosslane::mncore
