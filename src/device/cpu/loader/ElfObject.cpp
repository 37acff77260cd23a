#include "device/cpu/loader/ElfObject.h"

#include "device/cpu/loader/Architecture.h"
#include "runtime/Error.h"

#include <algorithm>

namespace crosslane::cpu {
namespace {

std::string_view slice(std::string_view bytes, size_t offset, size_t size) {
  require(offset <= bytes.size() && size <= bytes.size() - offset, Fault::InvalidImage,
          "the object is cut short");
  return bytes.substr(offset, size);
}

/// A copy, since the bytes need not be aligned.
template <typename Entry> std::vector<Entry> readTable(std::string_view bytes) {
  std::vector<Entry> table(bytes.size() / sizeof(Entry));
  std::copy_n(bytes.begin(), table.size() * sizeof(Entry), reinterpret_cast<char *>(table.data()));
  return table;
}

std::string_view stringAt(std::string_view strings, size_t offset) {
  return slice(strings, offset, strings.find('\0', offset) - offset);
}

} // namespace

ElfObject::ElfObject(std::string_view bytes) : bytes(bytes) {
  const Elf64_Ehdr header = readTable<Elf64_Ehdr>(slice(bytes, 0, sizeof(Elf64_Ehdr))).front();
  require(bytes.starts_with(ELFMAG) && header.e_ident[EI_CLASS] == ELFCLASS64 &&
              header.e_type == ET_REL && header.e_machine == hostElfMachine(),
          Fault::InvalidImage, "the object is not relocatable ELF for this machine");
  sectionTableOffset = header.e_shoff;
  sectionTable =
      readTable<Elf64_Shdr>(slice(bytes, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr)));
  sectionNames = contents(section(header.e_shstrndx));

  const auto symbolSection = std::ranges::find(sectionTable, SHT_SYMTAB, &Elf64_Shdr::sh_type);
  if (symbolSection != sectionTable.end()) {
    symbolTable = readTable<Elf64_Sym>(contents(*symbolSection));
    symbolNames = contents(section(symbolSection->sh_link));
  }
}

const Elf64_Shdr &ElfObject::section(size_t index) const {
  require(index < sectionTable.size(), Fault::InvalidImage, "the object lacks a section it names");
  return sectionTable[index];
}

std::string_view ElfObject::contents(const Elf64_Shdr &section) const {
  return section.sh_type == SHT_NOBITS ? "" : slice(bytes, section.sh_offset, section.sh_size);
}

std::vector<Elf64_Rela> ElfObject::relocations(const Elf64_Shdr &section) const {
  return readTable<Elf64_Rela>(contents(section));
}

std::string_view ElfObject::name(const Elf64_Shdr &section) const {
  return stringAt(sectionNames, section.sh_name);
}

std::string_view ElfObject::name(const Elf64_Sym &symbol) const {
  return stringAt(symbolNames, symbol.st_name);
}

std::string ElfObject::withSections(const std::vector<Elf64_Shdr> &headers) const {
  const size_t size = sectionTable.size() * sizeof(Elf64_Shdr);
  return std::string(bytes).replace(sectionTableOffset, size,
                                    reinterpret_cast<const char *>(headers.data()), size);
}

} // namespace crosslane::cpu
