#include "device/mncore/run/Transfers.h"

#include <algorithm>
#include <bit>

namespace crosslane::mncore {

L2bmTrip::L2bmTrip(const L2bmTransfer &transfer, const Program &program, Medium &medium,
                   unsigned l2b)
    : transfer(transfer), program(program), medium(medium), l2b(l2b) {
  if (transfer.direction == Direction::Down) {
    medium.read(placeOf(transfer.from), whole());
    return;
  }
  for (unsigned l1b = 0; l1b < l1bsPerL2b; ++l1b)
    if (includes(l1b))
      medium.read(placeOf(transfer.from, l1b), shareOf(l1b));
}

void L2bmTrip::arrive() {
  if (transfer.direction == Direction::Up)
    return arriveAbove();
  const unsigned firstSender = std::countr_zero(transfer.l1bs);
  for (unsigned l1b = 0; l1b < l1bsPerL2b; ++l1b) {
    if (transfer.direction == Direction::Across && !includes(l1b)) {
      medium.write(placeOf(transfer.to, l1b), shareOf(firstSender | (l1b & transfer.commonBits)));
    } else if (transfer.direction == Direction::Down && includes(l1b)) {
      for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
        std::copy_n(sliceOf(l1b, cycle), transfer.longWords,
                    &shares[l1b][cycle * transfer.longWords]);
      medium.write(placeOf(transfer.to, l1b), shareOf(l1b));
    }
  }
}

void L2bmTrip::arriveAbove() {
  for (unsigned first = 0; first < l1bsPerL2b; first += transfer.sharers) {
    std::array<const LongWord *, l1bsPerL2b> terms{};
    size_t count = 0;
    for (unsigned l1b = first; l1b < first + transfer.sharers; ++l1b)
      if (includes(l1b))
        terms[count++] = shares[l1b].data();
    Share reduced;
    if (transfer.reduction)
      medium.reduce(*transfer.reduction, {terms.data(), count}, reduced);
    const LongWord *share = transfer.reduction ? reduced.data() : terms[0];
    for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
      std::copy_n(share + cycle * transfer.longWords, transfer.longWords, sliceOf(first, cycle));
  }
  medium.write(placeOf(transfer.to), whole());
}

FarPlace L2bmTrip::placeOf(const FarOperand &operand, unsigned l1b) const {
  return {operand.space, operand.space == Space::L1bm ? l2b * l1bsPerL2b + l1b : l2b,
          operand.address, program.windowOf(operand)};
}

std::span<LongWord> L2bmTrip::shareOf(unsigned l1b) {
  return {shares[l1b].data(), cyclesPerStep * transfer.longWords};
}

std::span<LongWord> L2bmTrip::whole() {
  return {inL2bm.data(), cyclesPerStep * transfer.strideIn(Space::L2bm)};
}

LongWord *L2bmTrip::sliceOf(unsigned l1b, unsigned cycle) {
  return &inL2bm[cycle * transfer.strideIn(Space::L2bm) +
                 l1b / transfer.sharers * transfer.longWords];
}

void fillAddressRegisters(const Step &step, const Program &program, Machine &machine) {
  AddressRegisters &dar = machine.dar;
  if (const std::optional<DarLoad> &load = step.darLoad) {
    dar.nextEntry = load->entry;
    dar.nextBuffered = 0;
    for (unsigned group = 0; group < groupCount; ++group) {
      std::array<LongWord, DarLoad::longWords> pairs;
      Medium(machine).read({Space::L2bm, group * l2bsPerGroup + load->l2b, load->from.address,
                            program.windowOf(load->from)},
                           pairs);
      for (unsigned entry = 0; entry < darBufferEntries; ++entry)
        dar.buffers[group][entry] = pairs[entry / 2] >> (entry % 2 == 0 ? 32 : 0);
    }
  }
  for (unsigned cycle = 0; step.writesDar && cycle < cyclesPerStep; ++cycle) {
    for (unsigned group = 0; group < groupCount; ++group)
      dar.entries[group][dar.nextEntry] = dar.buffers[group][dar.nextBuffered];
    dar.nextEntry = (dar.nextEntry + 1) % darEntries;
    dar.nextBuffered = (dar.nextBuffered + 1) % darBufferEntries;
  }
}

} // namespace crosslane::mncore
