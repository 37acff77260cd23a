#pragma once

#include <filesystem>

namespace crosslane {

/// Clang's places in a unit count up to 2 GiB, which headers and macros share.
constexpr uintmax_t mostSourceBytes = uintmax_t{512} << 20;

/// Why a source is refused before it is read. Empty if it is not.
inline std::string objectionToSize(const std::filesystem::path &source) {
  std::error_code unreadable;
  if (file_size(source, unreadable) <= mostSourceBytes || unreadable)
    return "";
  return "'" + source.native() + "' is too large: a source may have at most " +
         std::to_string(mostSourceBytes >> 20) + " MiB";
}

} // namespace crosslane
