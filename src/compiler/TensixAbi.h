// The contract between a Tensix kernel's object and the model that runs it.
//
// Each core has a window of 4 GiB, aligned to its size. An address as the kernel knows it is an
// offset into the window, so a pointer's low half is its address, and the stack pointer's high half
// turns an address into a pointer. L1 lies at the window's start. Near its end each RISC has an
// area:
//
//   | Context | the kernel's variables | guard | stack |
#pragma once

#include <cstdint>

namespace crosslane::tensix {

constexpr uint64_t windowBytes = uint64_t{1} << 32;
constexpr uint64_t firstArea = 0xff000000;
constexpr uint64_t areaBytes = 1 << 20;
constexpr uint64_t variablesOffset = 256;
constexpr uint64_t variablesEnd = 256 << 10;
constexpr uint64_t stackOffset = 512 << 10;

/// A place in the user's source where a kernel calls the runtime.
struct Site {
  const char *file;
  const char *directory;
  const char *function;
  /// The runtime's function.
  const char *callee;
  uint32_t line;
  uint32_t column;
};

struct Context {
  /// The kernel stores it before each call.
  const Site *site;
  void *risc;
  /// For the debugger, which knows a context by its mark.
  uint32_t device, x, y, processor;
  char mark[8] = "Tensix";
};

/// What an object defines: `void()`, an array of Site, and its length as a uint32_t.
constexpr const char *entrySymbol = "crosslane.entry";
constexpr const char *sitesSymbol = "crosslane.sites";
constexpr const char *siteCountSymbol = "crosslane.site.count";

/// The runtime's functions have C names that start so.
constexpr const char *callPrefix = "crosslane_tt_";

/// How a checked kernel touches memory.
enum AccessTrait : uint8_t {
  Writes = 1,
  /// It is volatile or atomic, and if it reads, the value may decide a branch.
  Signals = 2,
  /// It reads a value only to print it.
  Peeks = 4,
};

} // namespace crosslane::tensix
