#include "device/mncore/Inferred.h"
#include "device/mncore/run/Transfers.h"
#include "support/x86/Vectorised.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace crosslane::mncore {
namespace {

/// A slice is what the MABs that share data get or give: for each long word, one for each PE.
unsigned offsetOf(const L1bmTransfer &transfer, unsigned cycle, unsigned slice, unsigned longWord) {
  return cycle * transfer.stride() + (slice * transfer.longWords + longWord) * pesPerMab;
}

FarPlace placeOf(const L1bmTransfer &transfer, const L1bPort &port) {
  return {Space::L1bm, port.index, transfer.l1bm->address, port.program.windowOf(*transfer.l1bm)};
}

void spread(const L1bmTransfer *transfer, const LongWord *block, Bus *__restrict out) {
  const unsigned sliceShift = std::countr_zero(transfer->sharers);
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
    for (unsigned longWord = 0; longWord < transfer->longWords; ++longWord) {
      const LongWord *start = block + offsetOf(*transfer, cycle, 0, longWord);
      std::array<LongWord, pesPerL1b> values;
      if (transfer->isForEveryPe)
        values.fill(*start);
      else
        for (unsigned mab = 0; mab < mabsPerL1b; ++mab) {
          const unsigned slice = inferred::distributedFrom(mab, transfer->rotation) >> sliceShift;
          std::copy_n(start + slice * transfer->longWords * pesPerMab, pesPerMab,
                      &values[mab * pesPerMab]);
        }
      for (unsigned pe = 0; pe < pesPerL1b; ++pe) {
        out->words[cycle][2 * longWord][pe] = values[pe] >> 32;
        out->words[cycle][2 * longWord + 1][pe] = values[pe];
      }
    }
}

/// By cycle, long word and PE.
using PeLongWords = std::array<std::array<std::array<LongWord, pesPerL1b>, 2>, cyclesPerStep>;

void join(const View *values, unsigned longWords, PeLongWords *__restrict joint) {
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
    for (unsigned longWord = 0; longWord < longWords; ++longWord) {
      const Row &high = *(*values)[cycle][2 * longWord];
      const Row &low = *(*values)[cycle][2 * longWord + 1];
      for (unsigned pe = 0; pe < pesPerL1b; ++pe)
        (*joint)[cycle][longWord][pe] = joined(high[pe], low[pe]);
    }
}

/// A block of what one MAB of each slice gives.
void collect(const L1bmTransfer &transfer, const PeLongWords &values, unsigned sharer,
             LongWord *__restrict block) {
  const unsigned stride = transfer.stride();
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
    for (unsigned longWord = 0; longWord < transfer.longWords; ++longWord) {
      LongWord *to = block + cycle * stride + longWord * pesPerMab;
      for (unsigned mab = sharer; mab < mabsPerL1b;
           mab += transfer.sharers, to += transfer.longWords * pesPerMab)
        std::memcpy(to, &values[cycle][longWord][mab * pesPerMab], pesPerMab * sizeof(LongWord));
    }
}

/// The network takes four at a time, so 16 MABs need a second stage.
void reduceSharers(const L1bmTransfer &transfer, const Medium &medium, const PeLongWords &values,
                   L1bmBlock &block) {
  constexpr unsigned fanIn = 4;
  Reduction reduction = *transfer.reduction;
  L1bmTransfer stage{.sharers = fanIn,
                     .longWords = static_cast<uint8_t>(reduction.narrows ? 2 : transfer.longWords)};
  std::array<std::array<LongWord, longestReduction>, fanIn> terms;
  const std::array<const LongWord *, fanIn> pointers = {terms[0].data(), terms[1].data(),
                                                        terms[2].data(), terms[3].data()};
  for (unsigned sharer = 0; sharer < fanIn; ++sharer)
    collect(stage, values, sharer, terms[sharer].data());
  if (transfer.sharers > fanIn) {
    medium.reduce({reduction.reducer, reduction.precision}, pointers,
                  {block.data(), stage.length()});
    const unsigned width = stage.longWords * pesPerMab;
    for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
      for (unsigned slice = 0; slice < fanIn; ++slice)
        std::copy_n(&block[offsetOf(stage, cycle, slice, 0)], width, &terms[slice][cycle * width]);
    stage.sharers = transfer.sharers;
  }
  medium.reduce(reduction, pointers, {block.data(), stage.length()});
  if (reduction.narrows)
    for (unsigned index = 0; index < transfer.length(); ++index) {
      const unsigned high = index + index / pesPerMab * pesPerMab;
      block[index] = joined(block[high] >> 32, block[high + pesPerMab] >> 32);
    }
}

} // namespace

void sendDown(const L1bmTransfer &transfer, const L1bPort &port, Bus &out) {
  L1bmBlock block;
  if (transfer.l1bm)
    port.medium.read(placeOf(transfer, port), {block.data(), transfer.length()});
  out.width = 2 * transfer.longWords;
  vectorised<spread>(&transfer, transfer.l1bm ? block.data() : port.l1b.turnaround.data(), &out);
}

void sendUp(const L1bmTransfer &transfer, const L1bPort &port, const View &values, bool forwards) {
  PeLongWords joint;
  vectorised<join>(&values, transfer.reduction ? 2 : transfer.longWords, &joint);
  L1bmBlock block;
  if (transfer.reduction)
    reduceSharers(transfer, port.medium, joint, block);
  else
    collect(transfer, joint, transfer.sender, block.data());
  if (forwards)
    std::copy_n(block.begin(), transfer.length(), port.l1b.turnaround.begin());
  if (!transfer.l1bm)
    return;
  if (transfer.rotation != 0)
    for (auto *start = block.begin(); start != block.end(); start += pesPerL1b)
      std::rotate(start, start + pesPerL1b - transfer.rotation * pesPerMab, start + pesPerL1b);
  port.medium.write(placeOf(transfer, port), {block.data(), transfer.length()});
}

} // namespace crosslane::mncore
