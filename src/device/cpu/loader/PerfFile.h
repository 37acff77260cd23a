#pragma once

#include "device/cpu/loader/ElfObject.h"

#include <span>

namespace crosslane::cpu {

/// `perf` finds names and lines through the file that code is mapped from. This keeps a copy of the
/// object in the cache's folder, with the entry renamed, and maps `text` from it. `text` must start
/// on a page, and is left with the object's own bytes. Returns whether all that worked.
bool mapFromPerfFile(std::string_view object, std::string_view name, std::span<std::byte> text);

} // namespace crosslane::cpu
