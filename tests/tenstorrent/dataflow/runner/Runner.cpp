// tensix-runner FILE [BUG]: runs the file's kernels on the machine that rig.h describes.
#include "device/tensix/Launch.h"

#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

namespace crosslane::tensix {
namespace {

constexpr uint32_t cores = 3;
constexpr uint32_t pageBytes = 2048;
constexpr uint32_t pagesInBuffer = 4;
constexpr uint32_t dramAddress = 0x10040;
constexpr uint32_t dramPagesInBank = 4;
constexpr uint32_t circularBuffers[] = {0, 1, 16};

std::vector<KernelSource> sourcesIn(const std::string &path, bool hasBug) {
  std::stringstream text;
  text << std::ifstream(path).rdbuf();
  KernelSource source{
      .path = path,
      .includeFolders = {std::filesystem::absolute(path).parent_path().parent_path()},
      .defines = {{"BUG", hasBug ? "1" : "0"}},
      .arguments = {2},
      .namedArguments = {{"answer", 42}}};
  for (const uint32_t index : circularBuffers)
    source.formats[index] = tt::DataFormat::Float16_b;
  std::vector<KernelSource> sources;
  for (const auto &[name, kind] :
       {std::pair("READER", KernelKind::Ncrisc), std::pair("WRITER", KernelKind::Brisc),
        std::pair("COMPUTE", KernelKind::Compute)}) {
    source.kind = kind;
    source.noc = kind == KernelKind::Brisc ? 1 : 0;
    if (text.view().find(name) != std::string::npos)
      sources.push_back(source);
  }
  return sources;
}

/// Each word of a page is the page's number.
void fillDram(const Chip &chip) {
  for (uint32_t page = 0; page < dramPagesInBank * chip.model.dramBanks; ++page) {
    std::byte *start = &chip.dram(
        page % chip.model.dramBanks)[dramAddress + (page / chip.model.dramBanks * pageBytes)];
    std::fill_n(reinterpret_cast<uint32_t *>(start), pageBytes / sizeof page, page);
  }
}

void runFile(const std::string &path, bool hasBug) {
  Chip chip(Model::chosen(), 0);
  fillDram(chip);
  const Coordinate first = chip.model.virtualOf({0, 0});
  CoreProgram program{.semaphores = {{0, 0}, {1, 0}}};
  for (const auto &kernel : buildKernels(chip.model, sourcesIn(path, hasBug)))
    program.kernels.push_back({kernel, {dramAddress, first.x, first.y}, {7}});
  for (uint32_t address = Model::firstFreeL1; const uint32_t index : circularBuffers) {
    program.buffers.push_back(
        {index, address, pagesInBuffer * pageBytes, pageBytes, tt::DataFormat::Float16_b});
    address += pagesInBuffer * pageBytes;
  }
  Launch launch{
      .chip = &chip,
      .allocations = {{true, dramAddress, uint64_t{dramPagesInBank} * pageBytes, pageBytes}}};
  for (; program.core.x < cores; ++program.core.x)
    launch.cores.push_back(program);
  run({&launch, 1});
}

} // namespace
} // namespace crosslane::tensix

int main(int count, char **arguments) try {
  crosslane::tensix::runFile(arguments[1], count > 2);
  std::cout << "PASS\n";
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
