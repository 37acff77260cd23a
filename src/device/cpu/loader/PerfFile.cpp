#include "device/cpu/loader/PerfFile.h"

#include "compiler/CpuAbi.h"
#include "device/cpu/memory/Mapping.h"
#include "support/Cache.h"
#include "support/Descriptor.h"

#include <fcntl.h>
#include <sys/mman.h>

namespace crosslane::cpu {
namespace {

/// Gives the copy, and the offset of its code.
std::pair<std::string, size_t> copyForPerf(std::string_view object, std::string_view name) {
  const ElfObject elf(object);
  std::vector<Elf64_Shdr> sections = elf.sections();
  // All sections begin at 0, and an address must mean the code.
  for (Elf64_Shdr &section : sections)
    if ((section.sh_flags & SHF_EXECINSTR) == 0)
      section.sh_flags &= ~SHF_ALLOC;
  std::string tail;
  const auto moveToTail = [&](Elf64_Shdr &section, std::string_view contents) {
    section.sh_offset = roundUp(object.size() + tail.size(), pageBytes);
    section.sh_size = contents.size();
    tail.resize(section.sh_offset - object.size());
    tail += contents;
  };
  Elf64_Shdr &table = *std::ranges::find(sections, SHT_SYMTAB, &Elf64_Shdr::sh_type);
  Elf64_Shdr &names = sections[table.sh_link];
  std::vector<Elf64_Sym> symbols = elf.symbols();
  for (Elf64_Sym &symbol : symbols)
    if (elf.name(symbol) == abi::entrySymbol)
      symbol.st_name = names.sh_size;
  moveToTail(table, {reinterpret_cast<const char *>(symbols.data()), table.sh_size});
  moveToTail(names, std::string(elf.contents(names)) + std::string(name) + '\0');
  Elf64_Shdr &text = *std::ranges::find_if(
      sections, [&](const Elf64_Shdr &section) { return elf.name(section) == ".text"; });
  moveToTail(text, elf.contents(text));
  return {elf.withSections(sections) + tail, text.sh_offset};
}

} // namespace

bool mapFromPerfFile(std::string_view object, std::string_view name, std::span<std::byte> text) {
  const auto [contents, offset] = copyForPerf(object, name);
  const std::filesystem::path path =
      cacheDirectory() / "perf" / (CacheKey().add(contents).text() + ".o");
  std::error_code error;
  create_directories(path.parent_path(), error);
  // Whoever else writes it writes the same bytes.
  const Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (file.number < 0 || !transferAll(::write, file, contents.data(), contents.size()))
    return false;
  // As executable first, which a file system may refuse.
  return mmap(text.data(), text.size(), PROT_READ | PROT_EXEC, MAP_PRIVATE | MAP_FIXED, file.number,
              static_cast<off_t>(offset)) != MAP_FAILED;
}

} // namespace crosslane::cpu
