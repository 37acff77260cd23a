#include "device/mncore/numbers/BlockFloats.h"
#include "device/mncore/run/Units.h"
#include "support/x86/Vectorised.h"

namespace crosslane::mncore {
namespace {

/// A MAB's long words make one block, or for singles two that alternate.
template <typename Format, size_t Size>
void convert(const View *in, Bus *__restrict out, BlockOptions options) {
  constexpr unsigned blockCount = pesPerMab * 64 / Format::bits / Size;
  out->width = Format::bits == 16 ? busWords : 2;
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
    for (unsigned word = 0; word < out->width; word += 2) {
      MabVectors vectors;
      for (unsigned half = 0; half < 2; ++half)
        sortByMab(*(*in)[cycle][word + half], vectors[half]);
      for (unsigned block = 0; block < blockCount; ++block) {
        Blocks<Format, Size, mabsPerL1b> blocks;
        for (unsigned i = 0; i < Size; ++i)
          for (unsigned mab = 0; mab < mabsPerL1b; ++mab)
            blocks[i][mab] = elementOf<Format::bits>(vectors, i * blockCount + block, mab);
        convertBlocks<Format>(blocks, options);
        for (unsigned i = 0; i < Size; ++i)
          for (unsigned mab = 0; mab < mabsPerL1b; ++mab)
            setElement<Format::bits>(vectors, i * blockCount + block, mab, blocks[i][mab]);
      }
      for (unsigned half = 0; half < 2; ++half)
        sortByPe(vectors[half], out->words[cycle][word + half]);
    }
}

} // namespace

void toBlockFloats(const AluOperation &alu, const View &in, Bus &out) {
  withBlockFormat(alu.precision, [&]<typename Format, size_t Size>(BlockFormat<Format, Size>) {
    vectorised<convert<Format, Size>>(&in, &out, alu.block);
  });
}

} // namespace crosslane::mncore
