// The tensor cores' instructions. A matrix lies across a warp: lanes go in eights of quads, a quad
// holds a row of A or C or a column of B, and each of its lanes has a quarter of that.
#include "ir/ptx/Instructions.h"

using namespace llvm;

namespace crosslane::ptx {
namespace {

constexpr unsigned quadLanes = 4;

Value *quadOf(Site &site) { return site.CreateLShr(site.lane(), 2); }
Value *placeInQuad(Site &site) { return site.CreateAnd(site.lane(), quadLanes - 1); }

/// `2 * place + which`: the two columns of C, or rows of a transposed tile, that a lane has.
Value *ownPair(Site &site, unsigned which) {
  return site.CreateOr(site.CreateShl(placeInQuad(site), 1), which);
}

Value *laneAt(Site &site, Value *quad, Value *place) {
  return site.CreateOr(site.CreateShl(quad, 2), place);
}

DataType registerOf(DataType type) { return {DataType::Bits, std::max(type.bits, 32U)}; }

/// A register's elements, as the type in which they are multiplied.
SmallVector<Value *> unpack(Site &site, Value *bits, DataType type) {
  if (type.kind == DataType::Tensor)
    bits = site.CreateAnd(bits, 0xffffe000);
  SmallVector<Value *> elements;
  for (unsigned index = 0; index < registerOf(type).bits / type.bits; ++index) {
    Value *element = site.field(bits, index, type.bits);
    elements.push_back(type.isReal()
                           ? site.toReal(element, type)
                           : site.CreateIntCast(element, site.getInt32Ty(), type.isSigned()));
  }
  return elements;
}

void multiplyMatrices(Site &site) {
  site.takeAllLike("m16n8k");
  site.takeAllLike("m8n8k");
  site.take("rn");
  if (!site.take("sync") || !site.take("aligned") || !site.take("row") || !site.take("col"))
    site.refuse("layouts other than .row.col");
  const DataType result = site.takeType();
  const DataType left = site.takeType();
  const DataType right = site.takeType();
  const DataType addend = site.takeType();
  for (const DataType type : {result, right, addend})
    if (type.isReal() != left.isReal() || (type.bits == 64) != (left.bits == 64))
      site.refuse("those types together");
  const ArrayRef<Operand> a = site.elementsOf(1);
  const ArrayRef<Operand> b = site.elementsOf(2);
  SmallVector<Value *> sums;
  for (const Operand &each : site.elementsOf(3))
    append_range(sums, unpack(site, site.read(each, registerOf(addend)), addend));
  const size_t rows = a.size() / b.size();
  if (sums.size() != 2 * rows || left.bits != right.bits || left.bits == 1)
    site.refuse("that shape");

  for (size_t chunk = 0; chunk < b.size(); ++chunk)
    for (unsigned place = 0; place < quadLanes; ++place) {
      const auto fetch = [&](const Operand &source, DataType type, Value *quad) {
        return unpack(site,
                      site.shuffle(site.read(source, registerOf(type)),
                                   laneAt(site, quad, site.getInt32(place))),
                      type);
      };
      const SmallVector<Value *> columns[] = {fetch(b[chunk], right, ownPair(site, 0)),
                                              fetch(b[chunk], right, ownPair(site, 1))};
      for (size_t row = 0; row < rows; ++row)
        for (const auto &[k, x] : enumerate(fetch(a[(chunk * rows) + row], left, quadOf(site))))
          for (const auto &[column, y] : enumerate(columns)) {
            Value *&sum = sums[(2 * row) + column];
            sum = left.isReal()
                      ? site.CreateIntrinsic(sum->getType(), Intrinsic::fmuladd, {x, y[k], sum})
                      : site.CreateAdd(sum, site.CreateMul(x, y[k]));
          }
    }

  if (result.isReal())
    for (Value *&sum : sums)
      sum = site.fromReal(sum, result);
  const size_t perRegister = registerOf(result).bits / result.bits;
  if (site.elementsOf(0).size() * perRegister != sums.size())
    site.refuse("that shape");
  for (const auto &[index, target] : enumerate(site.elementsOf(0)))
    site.write(target, site.join(ArrayRef(sums).slice(index * perRegister, perRegister)));
}

void takeTileShape(Site &site) {
  if (!site.take("sync") || !site.take("aligned") || !site.take("m8n8") || !site.take("b16"))
    site.refuse("a shape other than .m8n8.b16");
  site.takeOneOf("x1 x2 x4");
}

/// Eight lanes give the addresses of each tile's rows.
void loadTiles(Site &site) {
  takeTileShape(site);
  const bool transposes = site.take("trans");
  Value *own =
      site.field(site.CreatePtrToInt(site.address(1, site.takeSpace()), site.getInt64Ty()), 0, 32);
  for (const auto &[tile, target] : enumerate(site.elementsOf(0))) {
    const auto element = [&](Type *type, Value *row, Value *column) {
      Value *start = site.shuffle(own, site.CreateAdd(row, site.getInt32(8 * tile)));
      return site.CreateLoad(type,
                             site.CreateGEP(type, site.pointerTo(start, SharedSpace), column));
    };
    site.write(target, transposes
                           ? site.join({element(site.getInt16Ty(), ownPair(site, 0), quadOf(site)),
                                        element(site.getInt16Ty(), ownPair(site, 1), quadOf(site))})
                           : element(site.getInt32Ty(), quadOf(site), placeInQuad(site)));
  }
}

void transposeTile(Site &site) {
  takeTileShape(site);
  site.take("trans");
  const auto element = [&](unsigned which) {
    Value *pair = site.shuffle(
        site.read(1), laneAt(site, ownPair(site, which), site.CreateLShr(quadOf(site), 1)));
    return site.CreateSelect(site.field(quadOf(site), 0, 1), site.field(pair, 1, 16),
                             site.field(pair, 0, 16));
  };
  site.write(0, site.join({element(0), element(1)}));
}

constexpr InstructionRow rows[] = {
    {"mma", multiplyMatrices, "f16 bf16 tf32 f32 f64 s4 u4 s8 u8 s32"},
    {"ldmatrix", loadTiles, "b16"},
    {"movmatrix", transposeTile, "b16"},
};

} // namespace

InstructionTable matrixInstructions() { return rows; }

} // namespace crosslane::ptx
