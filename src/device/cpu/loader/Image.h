#pragma once

#include "device/cpu/loader/Architecture.h"
#include "device/cpu/loader/DebuggerEntry.h"
#include "device/cpu/loader/ElfObject.h"
#include "device/cpu/memory/Mapping.h"

#include <functional>
#include <optional>
#include <string>
#include <unordered_map>

namespace crosslane::cpu {

/// A relocatable, position-independent ELF object, loaded and linked. It stands in for the
/// compiler's JIT linker, so that a cached kernel runs without LLVM.
///
///   | code, stubs | offset table, slack, data, slack |
///
/// All data is writable, since the host may copy to a constant.
class Image {
public:
  /// Gives the address of an undefined symbol, or null.
  using Resolver = std::function<void *(std::string_view name)>;

  /// Throws InvalidImage, naming any symbol that is left undefined.
  Image(std::string object, const Resolver &resolve);
  Image(const Image &) = delete;
  Image &operator=(const Image &) = delete;

  /// A symbol that the object defines, or null.
  [[nodiscard]] void *find(std::string_view name) const;
  /// The offset in the section `.text`, if the address lies there.
  [[nodiscard]] std::optional<uint64_t> textOffset(const void *address) const;
  [[nodiscard]] bool contains(const void *address) const { return memory.contains(address); }
  [[nodiscard]] const std::string &object() const { return bytes; }

  /// Gives the data its first values again. No code of the image may be running.
  void restore();
  /// Lets a debugger see the image's symbols and debug information for as long as it lives.
  void showToDebugger();
  /// Lets `perf` see the lines of its code, and the entry under this name.
  void showToPerf(std::string_view name);

private:
  void layOut();
  size_t placeSections(size_t offset, bool executable);
  void bindSymbols(const Resolver &resolve);
  [[nodiscard]] void *definitionOf(const Elf64_Sym &symbol) const;
  [[nodiscard]] std::span<std::byte> placeOf(size_t sectionIndex) const;
  [[nodiscard]] SymbolPlaces placesOf(size_t symbolIndex) const;
  void populate();
  void relocate(const Elf64_Shdr &relocations);

  std::string bytes;
  ElfObject elf;
  Mapping memory;
  /// Offsets into the memory. Each symbol has a stub and a slot, at its index.
  std::vector<size_t> sectionOffsets;
  size_t stubsOffset = 0;
  size_t slotsOffset = 0;
  std::span<std::byte> text;
  std::vector<void *> symbolAddresses;
  std::unordered_map<std::string_view, void *> definitions;
  std::optional<DebuggerEntry> debuggerEntry;
};

} // namespace crosslane::cpu
