#pragma once

#include <cstdint>
#include <string_view>

namespace crosslane {

/// What a kernel's address is to device code, from its symbol. Stored programs hold these.
uint64_t kernelNumber(std::string_view name);

} // namespace crosslane
