#include "device/mncore/run/PeAccess.h"

#include "device/mncore/Inferred.h"
#include "support/x86/Vectorised.h"

namespace crosslane::mncore {
namespace {

constexpr Row openRow = [] {
  Row row{};
  row.fill(~Word{0});
  return row;
}();

constexpr View openView = [] {
  View view{};
  for (auto &cycle : view)
    cycle.fill(&openRow);
  return view;
}();

bool differsByPe(const L1b &control, const PeOperand &operand) {
  return isLm(operand.store) &&
         (operand.addsT || operand.shiftedPes != 0 || control.hasBase[lmNumberOf(operand.store)]);
}

Row addressesOf(const L1b &control, const PeOperand &operand, unsigned cycle) {
  const Row &bases = *control.rowsOf(operand.store == Store::Lm0 ? Store::Lm0Base : Store::Lm1Base);
  const Row &offsets = operand.addsT
                           ? control.rowsOf(Store::T)[cycle * busWords + inferred::addressWordOfT]
                           : zeroRow;
  Row addresses;
  for (unsigned pe = 0; pe < pesPerL1b; ++pe) {
    const Word shift = pe % pesPerMab < operand.shiftedPes ? operand.words : 0;
    addresses[pe] =
        (bases[pe] + offsets[pe] + operand.addresses[cycle] + shift) & (lmWords - operand.words);
  }
  return addresses;
}

void expandFlags(const Row *flags, bool isWide, Bus *__restrict gate) {
  const auto ifSet = [](Word flag, Word bits) { return flag != 0 ? bits : 0; };
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
    for (unsigned word = 0; word < gate->width; ++word) {
      const Word high = 8 >> (isWide ? word : 2 * word);
      const Word low = isWide ? high : high >> 1;
      for (unsigned pe = 0; pe < pesPerL1b; ++pe)
        gate->words[cycle][word][pe] =
            ifSet(flags[cycle][pe] & high, 0xffff0000) | ifSet(flags[cycle][pe] & low, 0xffff);
    }
}

[[gnu::always_inline]] inline void merge(Row &__restrict to, const Row &values, const Row &gate) {
  if (&gate == &openRow)
    to = values;
  else if (&gate != &zeroRow)
    for (unsigned pe = 0; pe < pesPerL1b; ++pe)
      to[pe] = (values[pe] & gate[pe]) | (to[pe] & ~gate[pe]);
}

void writeRows(Row *rows, const PeOperand *destination, const View *values, const View *gate) {
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
    for (unsigned word = 0; word < destination->words; ++word)
      merge(rows[destination->addresses[cycle] + word], *(*values)[cycle][word],
            *(*gate)[cycle][word]);
}

} // namespace

View readSource(const L1b &control, const L1b &data, const PeOperand &source, Bus &scratch) {
  if (isForward(source.store))
    return data.forwarded(unitOf(source.store)).view();
  const Row *rows = data.rowsOf(source.store);
  if (differsByPe(control, source)) {
    for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle) {
      const Row addresses = addressesOf(control, source, cycle);
      for (unsigned word = 0; word < source.words; ++word)
        for (unsigned pe = 0; pe < pesPerL1b; ++pe)
          scratch.words[cycle][word][pe] = rows[addresses[pe] + word][pe];
    }
    scratch.width = source.words;
    return scratch.view();
  }
  View view;
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
    for (unsigned word = 0; word < busWords; ++word)
      view[cycle][word] = word < source.words ? &rows[source.addresses[cycle] + word] : &zeroRow;
  return view;
}

View gateOf(const L1b &control, Mask mask, Bus &scratch) {
  View gate = openView;
  if (mask.entry == 0)
    return gate;
  scratch.width = mask.isWide ? busWords : 2;
  if (mask.isVariable())
    vectorised<expandFlags>(control.rowsOf(Store::Masks) + mask.entry * cyclesPerStep, mask.isWide,
                            &scratch);
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
    for (unsigned word = 0; word < scratch.width; ++word)
      if (mask.isVariable() || mask.shutsCycle(cycle))
        gate[cycle][word] = mask.isVariable() ? &scratch.words[cycle][word] : &zeroRow;
  return gate;
}

void writeResult(const L1b &control, L1b &data, const PeOperand &destination, const View &values,
                 const View &gate) {
  Row *rows = data.rowsOf(destination.store);
  if (isBase(destination.store)) {
    const unsigned word = destination.words - 1;
    for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
      merge(*rows, *values[cycle][word], *gate[cycle][word]);
    data.hasBase[lmNumberOf(destination.store)] = *rows != zeroRow;
  } else if (differsByPe(control, destination)) {
    for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle) {
      const Row addresses = addressesOf(control, destination, cycle);
      for (unsigned word = 0; word < destination.words; ++word)
        for (unsigned pe = 0; pe < pesPerL1b; ++pe) {
          Word &stored = rows[addresses[pe] + word][pe];
          stored ^= (stored ^ (*values[cycle][word])[pe]) & (*gate[cycle][word])[pe];
        }
    }
  } else {
    vectorised<writeRows>(rows, &destination, &values, &gate);
  }
}

void flush(Bus &bus, const View &gate) {
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
    for (unsigned word = 0; word < bus.width; ++word)
      for (unsigned pe = 0; pe < pesPerL1b; ++pe)
        bus.words[cycle][word][pe] &= (*gate[cycle][word])[pe];
}

Row flagsOf(const L1b &control, Mask mask, unsigned cycle) {
  if (mask.isVariable())
    return control.rowsOf(Store::Masks)[mask.entry * cyclesPerStep + cycle];
  Row flags;
  flags.fill(mask.shutsCycle(cycle) ? 0 : 0xf);
  return flags;
}

} // namespace crosslane::mncore
