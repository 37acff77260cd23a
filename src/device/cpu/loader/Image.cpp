#include "device/cpu/loader/Image.h"

#include "device/cpu/loader/PerfFile.h"
#include "runtime/Error.h"

#include <algorithm>
#include <bit>

namespace crosslane::cpu {
namespace {

/// As on a GPU, a small overrun of a variable does not fault.
constexpr size_t slackBytes = size_t{16} << 10;
constexpr size_t largestSection = size_t{1} << 40;

bool isLoaded(const Elf64_Shdr &section) { return (section.sh_flags & SHF_ALLOC) != 0; }

} // namespace

Image::Image(std::string object, const Resolver &resolve) : bytes(std::move(object)), elf(bytes) {
  layOut();
  bindSymbols(resolve);
  populate();
}

void *Image::find(std::string_view name) const {
  const auto found = definitions.find(name);
  return found != definitions.end() ? found->second : nullptr;
}

std::optional<uint64_t> Image::textOffset(const void *address) const {
  if (!holds(text, address))
    return std::nullopt;
  return static_cast<const std::byte *>(address) - text.data();
}

void Image::restore() {
  setAccess({memory.data(), memory.size()}, Access::ReadWrite);
  discardPages({memory.data(), memory.size()});
  populate();
}

void Image::showToDebugger() {
  // With these addresses, the debugger applies the relocations of the debug information itself.
  std::vector<Elf64_Shdr> sections = elf.sections();
  for (size_t index = 0; index < sections.size(); ++index)
    if (isLoaded(sections[index]))
      sections[index].sh_addr = reinterpret_cast<uintptr_t>(placeOf(index).data());
  debuggerEntry.emplace(elf.withSections(sections));
}

void Image::showToPerf(std::string_view name) {
  if (text.data() != memory.data() || !mapFromPerfFile(bytes, name, text))
    reportError("cannot show a kernel to perf; programs must be able to run from the cache folder");
  setAccess({memory.data(), slotsOffset}, Access::ReadWrite);
  populate();
}

void Image::layOut() {
  const size_t symbolCount = elf.symbols().size();
  sectionOffsets.resize(elf.sections().size());
  stubsOffset = roundUp(placeSections(0, true), stubBytes);
  slotsOffset = roundUp(stubsOffset + (symbolCount * stubBytes), pageBytes);
  const size_t dataOffset = slotsOffset + (symbolCount * sizeof(void *)) + slackBytes;
  memory = Mapping(placeSections(dataOffset, false) + slackBytes);

  for (size_t index = 0; index < sectionOffsets.size(); ++index)
    if (elf.name(elf.section(index)) == ".text")
      text = placeOf(index);
}

/// Returns the offset of their end.
size_t Image::placeSections(size_t offset, bool executable) {
  for (size_t index = 0; index < sectionOffsets.size(); ++index) {
    const Elf64_Shdr &section = elf.section(index);
    if (!isLoaded(section) || ((section.sh_flags & SHF_EXECINSTR) != 0) != executable)
      continue;
    const size_t alignment = std::max<size_t>(section.sh_addralign, 1);
    require(std::has_single_bit(alignment) && alignment <= pageBytes, Fault::InvalidImage,
            "alignment to more than 4096 bytes is unsupported");
    require(section.sh_size <= largestSection, Fault::InvalidImage, "a section is too large");
    sectionOffsets[index] = roundUp(offset, alignment);
    offset = sectionOffsets[index] + section.sh_size;
  }
  return offset;
}

void Image::bindSymbols(const Resolver &resolve) {
  for (const Elf64_Sym &symbol : elf.symbols()) {
    const std::string_view name = elf.name(symbol);
    const bool isImported = symbol.st_shndx == SHN_UNDEF && !name.empty();
    void *address = isImported ? resolve(name) : definitionOf(symbol);
    if (isImported && !address)
      throw Error(Fault::InvalidImage, "undefined symbol '" + std::string(name) + "'");
    if (!isImported && address)
      definitions.emplace(name, address);
    symbolAddresses.push_back(address);
  }
}

/// Null for a symbol that has no place in memory, such as one of the debug information.
void *Image::definitionOf(const Elf64_Sym &symbol) const {
  require(symbol.st_shndx != SHN_COMMON, Fault::InvalidImage, "common symbols are unsupported");
  if (symbol.st_shndx >= SHN_LORESERVE || !isLoaded(elf.section(symbol.st_shndx)))
    return nullptr;
  const std::span<std::byte> section = placeOf(symbol.st_shndx);
  require(symbol.st_value <= section.size(), Fault::InvalidImage, "a symbol is past its section");
  return section.data() + symbol.st_value;
}

std::span<std::byte> Image::placeOf(size_t sectionIndex) const {
  const Elf64_Shdr &section = elf.section(sectionIndex);
  return {memory.data() + sectionOffsets[sectionIndex], isLoaded(section) ? section.sh_size : 0};
}

SymbolPlaces Image::placesOf(size_t symbolIndex) const {
  require(symbolIndex < symbolAddresses.size(), Fault::InvalidImage,
          "the object lacks a symbol it names");
  const auto base = reinterpret_cast<uintptr_t>(memory.data());
  const auto address = reinterpret_cast<uintptr_t>(symbolAddresses[symbolIndex]);
  const bool isImported = elf.symbols()[symbolIndex].st_shndx == SHN_UNDEF;
  return {.address = address,
          .slot = base + slotsOffset + (symbolIndex * sizeof(void *)),
          .callTarget = isImported ? base + stubsOffset + (symbolIndex * stubBytes) : address};
}

void Image::populate() {
  for (size_t index = 0; index < sectionOffsets.size(); ++index)
    if (const Elf64_Shdr &section = elf.section(index); isLoaded(section))
      std::ranges::copy(elf.contents(section), reinterpret_cast<char *>(placeOf(index).data()));

  std::ranges::copy(symbolAddresses, reinterpret_cast<void **>(memory.data() + slotsOffset));
  for (size_t index = 0; index < symbolAddresses.size(); ++index)
    writeStub(memory.data() + stubsOffset + (index * stubBytes), placesOf(index).slot);

  for (const Elf64_Shdr &section : elf.sections())
    if (section.sh_type == SHT_RELA && isLoaded(elf.section(section.sh_info)))
      relocate(section);
  setAccess({memory.data(), slotsOffset}, Access::Execute);
}

void Image::relocate(const Elf64_Shdr &relocations) {
  const std::span<std::byte> section = placeOf(relocations.sh_info);
  for (const Elf64_Rela &entry : elf.relocations(relocations))
    applyRelocation(ELF64_R_TYPE(entry.r_info),
                    section.subspan(std::min(entry.r_offset, section.size())),
                    placesOf(ELF64_R_SYM(entry.r_info)), entry.r_addend);
}

} // namespace crosslane::cpu
