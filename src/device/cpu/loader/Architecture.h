// What the loader must know of the processor's ABI. The x86 folder has the definitions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace crosslane::cpu {

uint16_t hostElfMachine();

/// Where code can reach a symbol.
struct SymbolPlaces {
  uintptr_t address = 0;
  /// A word of the global offset table, which holds the address.
  uintptr_t slot = 0;
  /// Where calls go: the symbol itself if the object defines it, else a stub.
  uintptr_t callTarget = 0;
};

constexpr size_t stubBytes = 16;

/// Writes code that jumps to the address in the slot.
void writeStub(std::byte *stub, uintptr_t slot);

/// Patches the start of `place`, which runs to the end of its section. Throws InvalidImage.
void applyRelocation(uint32_t type, std::span<std::byte> place, const SymbolPlaces &symbol,
                     int64_t addend);

/// Returns the low 16 bits as the ABI returns a bfloat16.
float asBfloatResult(uint16_t bits);

} // namespace crosslane::cpu
