#include "device/mncore/run/AluElements.h"
#include "device/mncore/run/Sources.h"
#include "device/mncore/run/Units.h"
#include "support/x86/Vectorised.h"

#include <cassert>

namespace crosslane::mncore {
namespace {

/// On each element of the high long words.
template <typename Format, typename Operation>
void mapElements(const View *x, const View *y, Bus *__restrict out, Operation operation) {
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle) {
    const Row &x0 = *(*x)[cycle][0];
    const Row &x1 = *(*x)[cycle][1];
    const Row &y0 = *(*y)[cycle][0];
    const Row &y1 = *(*y)[cycle][1];
    auto &words = out->words[cycle];
    for (unsigned pe = 0; pe < pesPerL1b; ++pe) {
      if constexpr (Format::bits == 64) {
        const auto [value, flag] = operation(joined(x0[pe], x1[pe]), joined(y0[pe], y1[pe]));
        words[0][pe] = value >> 32;
        words[1][pe] = value;
        out->flags[cycle][pe] = flag ? 0xf : 0;
      } else {
        const auto onWord = [&](Word a, Word b, Word &result) -> Word {
          if constexpr (Format::bits == 32) {
            const auto [value, flag] = operation(a, b);
            result = value;
            return flag ? 3 : 0;
          } else {
            const auto high = operation(a >> 16, b >> 16);
            const auto low = operation(a & 0xffff, b & 0xffff);
            result = high.value << 16 | low.value;
            return high.flag * 2 + low.flag;
          }
        };
        out->flags[cycle][pe] =
            onWord(x0[pe], y0[pe], words[0][pe]) << 2 | onWord(x1[pe], y1[pe], words[1][pe]);
      }
    }
  }
}

template <typename Format>
void computeElements(const AluOperation &alu, const View &x, const View &y, Bus &out) {
  using Elements = AluElements<Format>;
  constexpr auto ones = Elements::ones;
  const auto map = [&]<typename Operation>(Operation operation) {
    vectorised<mapElements<Format, Operation>>(&x, &y, &out, operation);
  };
  switch (const AluCode code = alu.code) {
  case AluCode::Increment:
  case AluCode::Decrement:
  case AluCode::Add:
  case AluCode::Subtract:
    return map(typename Elements::Sum{code == AluCode::Decrement || code == AluCode::Subtract,
                                      code == AluCode::Increment || code == AluCode::Subtract,
                                      alu.isUnsigned});
  case AluCode::Pass:
  case AluCode::Or:
    return map(typename Elements::Bitwise{0, ones, ones});
  case AluCode::Not:
    return map(typename Elements::Bitwise{ones, 0, 0});
  case AluCode::And:
    return map(typename Elements::Bitwise{0, 0, ones});
  case AluCode::Xor:
    return map(typename Elements::Bitwise{0, ones, 0});
  case AluCode::LogicalNot:
    return map(typename Elements::LogicalNot{});
  case AluCode::ShiftLeft:
    return map(typename Elements::ShiftLeft{});
  case AluCode::ShiftRight:
    return map(typename Elements::ShiftRight{alu.isUnsigned});
  case AluCode::RotateLeft:
  case AluCode::RotateRight:
    return map(typename Elements::Rotate{code == AluCode::RotateLeft});
  case AluCode::PackBit:
    return map(typename Elements::PackBit{});
  case AluCode::Max:
  case AluCode::Min:
    return alu.isFloat
               ? map(typename Elements::FloatExtreme{code == AluCode::Max})
               : map(typename Elements::IntegerExtreme{code == AluCode::Max, alu.isUnsigned});
  case AluCode::ReciprocalRoot:
    return map(typename Elements::ReciprocalRoot{});
  case AluCode::Floor:
    return map(typename Elements::Floor{});
  case AluCode::ToInteger:
    return map(typename Elements::ToInteger{alu.isUnsigned});
  case AluCode::Relu:
    return map(typename Elements::Relu{alu.variant});
  case AluCode::LeakyRelu:
    return map(typename Elements::LeakyRelu{alu.variant});
  case AluCode::InverseLeakyRelu:
    return map(typename Elements::InverseLeakyRelu{});
  default:
    assert(false && "not an operation on elements");
  }
}

void fillWith(Word word, bool skipsOddWords, Bus &out) {
  out.width = busWords;
  for (auto &rows : out.words)
    for (unsigned index = 0; index < busWords; ++index)
      rows[index].fill(skipsOddWords && index % 2 == 1 ? 0 : word);
}

void passOnLowLongWord(const View &x, Bus &out) {
  out.width = x[0][2] == &zeroRow ? 2 : busWords;
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
    for (unsigned word = 2; word < out.width; ++word)
      out.words[cycle][word] = *x[cycle][word];
}

} // namespace

void passToNeighbour(AluCode code, const View &in, Bus &out) {
  const unsigned distance = code == AluCode::ToNextPe ? pesPerMab - 1 : 1;
  out.width = 2;
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
    for (unsigned word = 0; word < out.width; ++word)
      for (unsigned first = 0; first < pesPerL1b; first += pesPerMab)
        for (unsigned pe = 0; pe < pesPerMab; ++pe)
          out.words[cycle][word][first + pe] =
              (*in[cycle][word])[first + (pe + distance) % pesPerMab];
}

void runAlu(const AluOperation &alu, Word immediate, const L1b &l1b, unsigned l1bIndex, Bus &out) {
  Source x;
  Source y;
  if (alu.inputs.count > 0 && isConstant(alu.inputs[0].store))
    x.readConstant(alu.inputs[0].store, l1bIndex, alu.precision);
  else if (alu.inputs.count > 0)
    x.read(l1b, alu.inputs[0], alu.precision);
  if (alu.inputs.count > 1)
    y.read(l1b, alu.inputs[1], alu.precision);

  switch (alu.code) {
  case AluCode::Zero:
    out.width = 0;
    break;
  case AluCode::Immediate:
    fillWith(immediate, alu.isUnsigned, out);
    break;
  case AluCode::ToNextPe:
  case AluCode::ToPreviousPe:
    passToNeighbour(alu.code, x.view, out);
    break;
  case AluCode::BlockFloat:
    toBlockFloats(alu, x.view, out);
    break;
  default:
    withFormat(alu.precision,
               [&]<typename Format>(Format) { computeElements<Format>(alu, x.view, y.view, out); });
    return passOnLowLongWord(x.view, out);
  }
  if (out.width == 2 && !inferred::crossingPesClearsLowLongWord)
    passOnLowLongWord(x.view, out);
  out.flags.fill(zeroRow);
}

} // namespace crosslane::mncore
