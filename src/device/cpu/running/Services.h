#pragma once

#include <string_view>

namespace crosslane::cpu {

/// The address of a service or helper that a kernel's object may call, by its symbol; else null.
void *findRuntimeSymbol(std::string_view name);

} // namespace crosslane::cpu
