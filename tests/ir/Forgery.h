// Makes containers that no writer of ours does.
#pragma once

#include <xxhash.h>

#include <cstdint>
#include <cstring>
#include <string>

namespace crosslane {

template <typename Number> void put(std::string &bytes, size_t offset, Number value) {
  std::memcpy(bytes.data() + offset, &value, sizeof value);
}

/// Makes the header fit the body again, by the layout in docs/kernel-ir.md.
inline std::string resealed(std::string bytes) {
  put<uint64_t>(bytes, 8, bytes.size());
  put<uint64_t>(bytes, 16, XXH3_64bits(bytes.data() + 32, bytes.size() - 32));
  put<uint32_t>(bytes, 28, XXH3_64bits(bytes.data(), 28));
  return bytes;
}

inline std::string withFormatVersion(std::string bytes, uint32_t version) {
  put(bytes, 24, version);
  return resealed(std::move(bytes));
}

} // namespace crosslane
