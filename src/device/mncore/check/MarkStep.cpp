#include "device/mncore/Inferred.h"
#include "device/mncore/check/Marks.h"
#include "device/mncore/run/PeAccess.h"
#include "device/mncore/run/Transfers.h"
#include "device/mncore/run/Units.h"
#include "support/x86/Vectorised.h"

#include <algorithm>

namespace crosslane::mncore {
namespace {

void raiseRow(Row *__restrict marks, const Row *others) {
  for (unsigned pe = 0; pe < pesPerL1b; ++pe)
    (*marks)[pe] = std::max((*marks)[pe], mark::computedFrom((*others)[pe]));
}

/// The first now depends on the second too.
void raise(Row &marks, const Row &others) {
  if (&others != &zeroRow)
    vectorised<raiseRow>(&marks, &others);
}

void clear(Bus &bus) {
  bus.width = busWords;
  for (auto &rows : bus.words)
    rows.fill(zeroRow);
}

void loadRow(Row *__restrict marks, const Row *stored, Word ifUnwritten) {
  for (unsigned pe = 0; pe < pesPerL1b; ++pe)
    (*marks)[pe] = mark::loaded((*stored)[pe], ifUnwritten);
}

View toStored(const View &marks, Bus &out) {
  out.width = busWords;
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
    for (unsigned word = 0; word < busWords; ++word)
      std::ranges::transform(*marks[cycle][word], out.words[cycle][word].begin(), mark::stored);
  return out.view();
}

/// Each output element depends on the input element of its number, whatever their widths.
void raiseElements(Bus &out, unsigned outBits, const View &in, unsigned inBits, unsigned elements) {
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
    for (unsigned element = 0; element < elements; ++element)
      for (unsigned to = element * outBits / 32; to * 32 < (element + 1) * outBits; ++to)
        for (unsigned from = element * inBits / 32; from * 32 < (element + 1) * inBits; ++from)
          raise(out.words[cycle][to], *in[cycle][from]);
}

/// Every PE gets the largest mark that these words have in its MAB.
Row acrossMab(std::span<const Row *const> rows) {
  Row largest{};
  for (const Row *row : rows)
    raise(largest, *row);
  for (auto *mab = largest.begin(); mab != largest.end(); mab += pesPerMab)
    std::fill_n(mab, pesPerMab, *std::max_element(mab, mab + pesPerMab));
  return largest;
}

class Follower {
public:
  Follower(const L1b &control, const L1bPort &port, uint32_t site)
      : control(control), port(port), marks(port.l1b), site(site) {}

  void follow(const Step &step) {
    if (step.alu)
      followAlu(*step.alu, marks.output(Unit::Alu));
    if (step.mau)
      followMau(*step.mau, marks.output(Unit::Mau));
    if (step.matrixRead)
      followMatrixRead(*step.matrixRead, marks.output(Unit::MatrixRead));
    if (step.down)
      sendDown(*step.down, port, marks.output(Unit::L1bm));
    Bus source;
    Bus stored;
    if (const auto &write = step.matrixWrite)
      writeMatrix(write->rows, toStored(read(write->source, write->rows.precision, source), stored),
                  marks.matrices[write->rows.matrix]);
    if (step.up)
      sendUp(*step.up, port, read(step.up->source, Precision::Single, source), step.forwards);
    if (step.flush) {
      Bus &bus = marks.output(step.flush->unit);
      flush(bus, gate(step.flush->mask, bus, stored));
    }
    for (const auto &[unit, to] : step.results)
      write(to, marks.output(unit));
    marks.forwardOutputs(step);
  }

private:
  /// The view may be of `scratch`.
  View read(const PeOperand &operand, Precision expected, Bus &scratch) const {
    if (isConstant(operand.store))
      return zeroView;
    Bus gathered;
    Bus unconverted;
    View view = readSource(control, marks, operand, gathered);
    if (!isForward(operand.store)) {
      Bus &loaded = operand.conversion == Conversion::None ? scratch : unconverted;
      loaded.width = operand.words;
      for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
        for (unsigned word = 0; word < loaded.width; ++word)
          vectorised<loadRow>(&loaded.words[cycle][word], view[cycle][word],
                              mark::of(site, mark::originOf(operand.store)));
      view = loaded.view();
    }
    if (operand.conversion == Conversion::None)
      return view;
    const unsigned bits = bitsOf(expected);
    clear(scratch);
    raiseElements(scratch, bits, view,
                  operand.conversion == Conversion::Widen ? bits / 2 : bits * 2,
                  bits == 64 ? 1 : busWords);
    return scratch.view();
  }

  void followAlu(const AluOperation &alu, Bus &out) const {
    std::array<Bus, 2> scratch;
    std::array inputs = {zeroView, zeroView};
    for (unsigned index = 0; index < alu.inputs.count; ++index)
      inputs[index] = read(alu.inputs[index], alu.precision, scratch[index]);
    const View &x = inputs[0];
    if (alu.code == AluCode::ToNextPe || alu.code == AluCode::ToPreviousPe)
      return passToNeighbour(alu.code, x, out);
    clear(out);
    if (alu.code == AluCode::BlockFloat)
      return followBlockFloat(alu.precision, x, out);
    for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
      for (unsigned word = alu.code == AluCode::Pass ? 0 : 2; word < busWords; ++word)
        out.words[cycle][word] = *x[cycle][word];
    // These are the usual ways to make a zero.
    const bool cancels = (alu.code == AluCode::Xor || alu.code == AluCode::Subtract) &&
                         alu.inputs[0] == alu.inputs[1];
    if (alu.code == AluCode::Pass || cancels)
      return;
    const unsigned bits = std::max(bitsOf(alu.precision), 32U);
    for (const View &input : inputs)
      raiseElements(out, bits, input, bits, 64 / bits);
  }

  static void followBlockFloat(Precision precision, const View &x, Bus &out) {
    const unsigned wordsEach = precision == Precision::Single ? 1 : 2;
    for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
      for (unsigned word = 0; word < (precision == Precision::Half ? busWords : 2); ++word)
        out.words[cycle][word] = acrossMab({&x[cycle][word / wordsEach * wordsEach], wordsEach});
  }

  void followMau(const MauOperation &mau, Bus &out) const {
    clear(out);
    const unsigned elements = 64 / bitsOf(mau.precision);
    const unsigned outBits = bitsOf(mau.result());
    for (unsigned index = 0; index < mau.inputs.count; ++index) {
      const bool isFactor = index < mau.factors;
      const Precision precision = isFactor ? mau.precision : accumulatorOf(mau.precision);
      Bus scratch;
      const View input = read(mau.inputs[index], precision, scratch);
      if (isFactor && mau.matrix) {
        Bus product;
        followProduct(mau, input, product);
        raiseElements(out, outBits, product.view(), 32, elements);
      } else {
        raiseElements(out, outBits, input, bitsOf(precision), elements);
      }
      if (index + 1 == mau.factors && mau.firstPe)
        for (auto &rows : out.words)
          for (unsigned pe = 0; pe < pesPerL1b; ++pe)
            if ((pe & 2) != *mau.firstPe)
              rows[0][pe] = rows[1][pe] = 0;
    }
  }

  [[nodiscard]] Word matrixMark(Word stored) const {
    return mark::loaded(stored, mark::of(site, mark::matrixOrigin));
  }

  /// A word for each element of Ax.
  void followProduct(const MauOperation &mau, const View &x, Bus &out) const {
    const unsigned wordsUsed = mau.precision == Precision::Single ? 1 : 2;
    out.width = 64 / bitsOf(mau.precision);
    for (unsigned element = 0; element < out.width; ++element) {
      ByMab ofRows{};
      for (unsigned pe = 0; pe < pesPerMab; ++pe) {
        const MabVectors &row = marks.matrices[*mau.matrix][inferred::storedMatrixRow(
            pe * out.width + element, pesPerMab * out.width)];
        for (unsigned word = 0; word < wordsUsed; ++word)
          for (const auto &column : row[word])
            for (unsigned mab = 0; mab < mabsPerL1b; ++mab)
              ofRows[pe][mab] = std::max(ofRows[pe][mab], matrixMark(column[mab]));
      }
      for (auto &rows : out.words)
        sortByPe(ofRows, rows[element]);
    }
    for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle) {
      const Row ofVector = acrossMab({x[cycle].data(), wordsUsed});
      for (unsigned element = 0; element < out.width; ++element)
        raise(out.words[cycle][element], ofVector);
    }
  }

  /// Halves are narrower than marks, so each word takes the larger of its two rows' marks.
  void followMatrixRead(const MatrixAccess &columns, Bus &out) const {
    const Matrix &matrix = marks.matrices[columns.matrix];
    const unsigned bits = bitsOf(columns.precision);
    clear(out);
    for (unsigned index = 0; index < cyclesPerStep * columns.perCycle; ++index) {
      const unsigned column = (columns.first + index) % columns.size() * bits / 32;
      auto *longWord = &out.words[index / columns.perCycle][index % columns.perCycle * 2];
      for (unsigned row = 0; row < columns.size(); ++row)
        for (unsigned part = 0; part * 32 < bits; ++part) {
          const unsigned to = row * bits / 32 + part;
          const auto &from = matrix[inferred::storedMatrixRow(row, columns.size())]
                                   [(column + part) % 2][column / 2];
          for (unsigned mab = 0; mab < mabsPerL1b; ++mab) {
            Word &result = longWord[to % 2][mab * pesPerMab + to / 2];
            result = std::max(result, matrixMark(from[mab]));
          }
        }
    }
  }

  /// A mask that is marked itself lets a mark through, in place of whatever it would decide.
  View gate(Mask mask, Bus &bus, Bus &scratch) const {
    const View bits = gateOf(control, mask, scratch);
    if (!mask.isVariable())
      return bits;
    for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle) {
      Row ofMask;
      loadRow(&ofMask, &marks.rowsOf(Store::Masks)[mask.entry * cyclesPerStep + cycle],
              mark::of(site, mark::originOf(Store::Masks)));
      for (unsigned word = 0; word < scratch.width; ++word) {
        Row &open = scratch.words[cycle][word];
        for (unsigned pe = 0; pe < pesPerL1b; ++pe)
          open[pe] = (open[pe] | ofMask[pe]) != 0 ? ~Word{0} : 0;
        if (word < bus.width)
          raise(bus.words[cycle][word], ofMask);
      }
    }
    return bits;
  }

  void write(const PeOperand &destination, Bus bus) {
    if (destination.store == Store::Masks) {
      for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle) {
        Row flags{};
        for (unsigned word = 0; word < std::min(bus.width, 2U); ++word)
          raise(flags, bus.words[cycle][word]);
        std::ranges::transform(
            flags,
            marks.rowsOf(Store::Masks)[destination.addresses[0] * cyclesPerStep + cycle].begin(),
            mark::stored);
      }
      return;
    }
    Bus scratch;
    Bus stored;
    const View open = gate(destination.mask, bus, scratch);
    writeResult(control, marks, destination, toStored(bus.view(), stored), open);
  }

  const L1b &control;
  const L1bPort &port;
  L1b &marks;
  uint32_t site;
};

} // namespace

void followStep(const Step &step, const L1b &control, const L1bPort &port, uint32_t site) {
  Follower(control, port, site).follow(step);
}

} // namespace crosslane::mncore
