#pragma once

#include "compiler/WatchAbi.h"
#include "runtime/Memory.h"
#include "runtime/Precedence.h"
#include "tools/check/memory/Initialisation.h"
#include "tools/check/order/AccessHistory.h"
#include "tools/check/report/HostStack.h"

#include <memory>
#include <optional>

namespace crosslane::check {

enum class Space : uint8_t { Global, Constant, Shared, Private, Managed, Pinned, Host };

/// A stretch of memory, and what is known of its bytes.
struct Memory {
  /// Where the checker reaches the byte that the program knows by this address.
  [[nodiscard]] std::byte *storageOf(uintptr_t address) const {
    return reinterpret_cast<std::byte *>(address + toStorage);
  }

  uintptr_t base = 0;
  size_t bytes = 0;
  uintptr_t toStorage = 0;
  Initialisation initialisation;
  /// Null if only one thread can reach the memory, or none can change it.
  std::unique_ptr<AccessHistory> history;
  bool isFreed = false;
};

/// Where something was done: on the host, or else at a kernel's site.
struct Deed {
  const HostStack *stack = nullptr;
  const watch::Table *table = nullptr;
  const watch::Site *site = nullptr;

  auto operator<=>(const Deed &) const = default;
};

class Arena;
class CheckedMemory;

/// A range of a region that the host must not touch, or not write, until it has seen a command end.
struct Guard {
  Precedence::Step command;
  uintptr_t begin;
  uintptr_t end;
  bool barsReads;
};

/// Memory that all of a launch's threads may reach.
struct Region : Memory, std::enable_shared_from_this<Region> {
  [[nodiscard]] bool reaches(uintptr_t address) const { return address - base <= bytes; }

  Space space = Space::Global;
  /// Null for memory that the checker did not allocate.
  Arena *arena = nullptr;
  /// Whether the host may use it directly, out of the checker's sight.
  bool isOpenToHost = false;
  /// The device, and what that was asked for.
  CheckedMemory *owner = nullptr;
  MemoryKind kind = MemoryKind::Device;
  uint32_t flags = 0;
  std::optional<Deed> birth;
  std::optional<Deed> release;
  std::vector<Guard> guards;
};

} // namespace crosslane::check
