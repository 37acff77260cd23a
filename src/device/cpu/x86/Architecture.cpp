#include "device/cpu/loader/Architecture.h"

#include "runtime/Error.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <elf.h>

namespace crosslane::cpu {
namespace {

struct RelocationKind {
  uint32_t type;
  uintptr_t SymbolPlaces::*target;
  bool isRelative;
  size_t bytes;
};

constexpr RelocationKind relocationKinds[] = {
    {R_X86_64_64, &SymbolPlaces::address, false, 8},
    {R_X86_64_PC32, &SymbolPlaces::address, true, 4},
    {R_X86_64_PC64, &SymbolPlaces::address, true, 8},
    {R_X86_64_PLT32, &SymbolPlaces::callTarget, true, 4},
    {R_X86_64_GOTPCREL, &SymbolPlaces::slot, true, 4},
    {R_X86_64_GOTPCRELX, &SymbolPlaces::slot, true, 4},
    {R_X86_64_REX_GOTPCRELX, &SymbolPlaces::slot, true, 4},
};

} // namespace

uint16_t hostElfMachine() { return EM_X86_64; }

void writeStub(std::byte *stub, uintptr_t slot) {
  // jmp *displacement(%rip)
  stub[0] = std::byte{0xff};
  stub[1] = std::byte{0x25};
  applyRelocation(R_X86_64_PC32, {stub + 2, 4}, {.address = slot}, -4);
}

void applyRelocation(uint32_t type, std::span<std::byte> place, const SymbolPlaces &symbol,
                     int64_t addend) {
  const auto *kind = std::ranges::find(relocationKinds, type, &RelocationKind::type);
  if (kind == std::end(relocationKinds))
    throw Error(Fault::InvalidImage, "relocation type " + std::to_string(type) + " is unsupported");
  require(kind->bytes <= place.size(), Fault::InvalidImage, "a relocation is outside its section");

  const uintptr_t origin = kind->isRelative ? reinterpret_cast<uintptr_t>(place.data()) : 0;
  const auto value = static_cast<int64_t>(symbol.*kind->target + addend - origin);
  require(kind->bytes == 8 || value == static_cast<int32_t>(value), Fault::InvalidImage,
          "a symbol is out of a 32-bit relocation's reach");
  std::memcpy(place.data(), &value, kind->bytes);
}

float asBfloatResult(uint16_t bits) { return std::bit_cast<float>(uint32_t{bits}); }

} // namespace crosslane::cpu
