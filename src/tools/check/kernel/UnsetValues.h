#pragma once

#include "tools/check/kernel/Block.h"

#include <unordered_map>

namespace crosslane::check {

/// Carries taints through memory and calls, and reports the use of one at the read it came from.
class UnsetValues {
public:
  explicit UnsetValues(Block &block) : block(block) {}

  void beginBlock();

  /// The taint of a read whose bytes are not all known to be set.
  uint32_t read(const Target &target, uintptr_t address, size_t bytes, uint32_t site,
                uint32_t thread);
  /// For a write whose taint is not 0.
  void write(const Event &event, const Target &target, uintptr_t address, size_t bytes,
             uint32_t taint, uint32_t thread);
  /// For a copy whose source is not all known to be set.
  void copy(const Event &event, const Target &to, uintptr_t destination, const Target &from,
            uintptr_t source, size_t bytes, uint32_t thread);

  void reportUse(const watch::Site &use, std::string_view purpose, uint32_t taint, uint32_t thread);
  /// For all of a variable, such as printf's arguments.
  void useAll(const Event &event, const Target &target, std::string_view purpose, uint32_t thread);

  /// Says where a shuffle's value should have come from.
  void noteAbsentSource(uint32_t site, uint32_t thread, uint32_t source);

private:
  struct Origin {
    Target target;
    /// Or, for a shuffle, the thread that was absent.
    uintptr_t address = 0;
    uint32_t thread = 0;
  };

  void noteOrigin(uint32_t site, const Origin &origin);
  [[nodiscard]] const Origin *findOrigin(uint32_t site, uint32_t thread) const;
  uint8_t stateFor(uint32_t taint);
  [[nodiscard]] uint32_t taintIn(uint8_t state) const;
  void reportAbsentSource(const watch::Site &shuffle, const Origin &origin, const Location &use);

  Block &block;
  /// The taints, without their bytes, that the states above Initialisation::set stand for.
  std::vector<uint32_t> taints;
  /// The last unset read of each site by each thread, and by any.
  std::unordered_map<uint64_t, Origin> origins;
};

} // namespace crosslane::check
