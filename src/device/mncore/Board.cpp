#include "device/mncore/Board.h"

#include "device/mncore/check/Checker.h"
#include "device/mncore/run/Profile.h"
#include "device/mncore/run/Run.h"
#include "runtime/Error.h"
#include "runtime/Settings.h"

#include <fmt/format.h>
#include <random>

namespace crosslane::mncore {
namespace {

void requireWithin(Space space, unsigned group, uint32_t address, size_t longWords) {
  if (group >= groupCount || address + longWords > longWordsOf(space))
    throw Error(Fault::InvalidValue, fmt::format("the {} of group {} has no {} long words at {}",
                                                 nameOf(space), group, longWords, address));
}

} // namespace

struct Board::Parts {
  Machine machine;
  std::unique_ptr<Checker> checker =
      settings::checkFolder() ? std::make_unique<Checker>(machine) : nullptr;

  void write(Space space, unsigned group, uint32_t address, std::span<const LongWord> data) {
    requireWithin(space, group, address, data.size());
    machine.store(space, group, address, data);
    if (checker)
      checker->noteHostWrite(space, group, address, data.size());
  }

  void read(Space space, unsigned group, uint32_t address, std::span<LongWord> data) const {
    requireWithin(space, group, address, data.size());
    machine.load(space, group, address, data);
  }
};

Board::Board() : parts(std::make_unique<Parts>()) {}

Board::~Board() = default;

void Board::writeDram(unsigned group, uint32_t address, std::span<const LongWord> data) {
  parts->write(Space::Dram, group, address, data);
}

void Board::readDram(unsigned group, uint32_t address, std::span<LongWord> data) const {
  parts->read(Space::Dram, group, address, data);
}

void Board::writePdm(unsigned group, uint32_t address, std::span<const LongWord> data) {
  parts->write(Space::Pdm, group, address, data);
}

void Board::readPdm(unsigned group, uint32_t address, std::span<LongWord> data) const {
  parts->read(Space::Pdm, group, address, data);
}

void Board::discardDram(unsigned group, uint32_t address, uint32_t longWords) {
  requireWithin(Space::Dram, group, address, longWords);
  parts->machine.clearDram(group, address, longWords);
  if (parts->checker)
    parts->checker->forgetDram(group, address, longWords);
}

void Board::scramble(uint64_t seed) {
  std::mt19937_64 noise(seed);
  Chip &chip = parts->machine.chip;
  for (L1b &l1b : chip.l1bs) {
    for (Row &row : std::span(l1b.rowsOf(Store::Lm0), l1b.rowsOf(Store::Lm0Base)))
      std::ranges::generate(row, std::ref(noise));
    std::ranges::generate(l1b.l1bm, std::ref(noise));
  }
  for (auto &l2bm : chip.l2bms)
    std::ranges::generate(l2bm, std::ref(noise));
}

void Board::run(const Program &program, const Launch &launch) {
  if (launch.arguments.size() < program.arguments)
    throw Error(Fault::InvalidValue,
                fmt::format("{} needs {} arguments, and has {}", program.files.front(),
                            program.arguments, launch.arguments.size()));
  Checker *checker = parts->checker.get();
  if (checker)
    checker->begin(program, launch);
  const auto start = Recorder::Instant::clock::now();
  execute({program, launch, parts->machine, checker});
  if (Recorder *recorder = Recorder::active())
    recordRun(*recorder, program, launch.kernel, start);
  if (checker)
    checker->end();
  std::fflush(stdout);
}

} // namespace crosslane::mncore
