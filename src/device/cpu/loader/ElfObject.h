#pragma once

#include <elf.h>
#include <string>
#include <string_view>
#include <vector>

namespace crosslane::cpu {

/// The tables of a relocatable 64-bit ELF object. Every read is checked, and throws InvalidImage.
class ElfObject {
public:
  /// The bytes must outlive the object.
  explicit ElfObject(std::string_view bytes);

  [[nodiscard]] const std::vector<Elf64_Shdr> &sections() const { return sectionTable; }
  [[nodiscard]] const std::vector<Elf64_Sym> &symbols() const { return symbolTable; }

  [[nodiscard]] const Elf64_Shdr &section(size_t index) const;
  [[nodiscard]] std::string_view contents(const Elf64_Shdr &section) const;
  /// The entries of a section of type SHT_RELA.
  [[nodiscard]] std::vector<Elf64_Rela> relocations(const Elf64_Shdr &section) const;
  [[nodiscard]] std::string_view name(const Elf64_Shdr &section) const;
  [[nodiscard]] std::string_view name(const Elf64_Sym &symbol) const;
  /// A copy of the object with these headers in place of its sections' own.
  [[nodiscard]] std::string withSections(const std::vector<Elf64_Shdr> &headers) const;

private:
  std::string_view bytes;
  size_t sectionTableOffset = 0;
  std::vector<Elf64_Shdr> sectionTable;
  std::vector<Elf64_Sym> symbolTable;
  std::string_view sectionNames;
  std::string_view symbolNames;
};

} // namespace crosslane::cpu
