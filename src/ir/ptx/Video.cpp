// The video instructions, which work on parts of words with no intermediate overflow.
#include "ir/ptx/Instructions.h"

using namespace llvm;

namespace crosslane::ptx {
namespace {

/// Both operands are signed, with room to spare.
Value *combine(Site &site, StringRef operation, Value *left, Value *right) {
  if (operation == "add")
    return site.CreateAdd(left, right);
  if (operation == "sub")
    return site.CreateSub(left, right);
  if (operation == "min")
    return site.minimum(left, right, true);
  if (operation == "max")
    return site.maximum(left, right, true);
  if (operation == "absdiff")
    return site.CreateSub(site.maximum(left, right, true), site.minimum(left, right, true));
  if (operation == "avrg") {
    Value *sum = site.CreateAdd(left, right);
    Value *upwards = site.CreateZExt(site.CreateIsNotNeg(sum), sum->getType());
    return site.CreateAShr(site.CreateAdd(sum, upwards), 1);
  }
  Value *distance = site.takeOneOf("clamp wrap") == "clamp" ? site.minimum(right, site.getInt64(32))
                                                            : site.CreateAnd(right, 31);
  return operation == "shl" ? site.CreateShl(left, distance) : site.CreateAShr(left, distance);
}

/// What `.b0` to `.h1` select.
struct Part {
  unsigned index = 0;
  unsigned bits = 32;
};

Part partOf(Site &site, size_t operand) {
  const StringRef selector = site.operand(operand).selector;
  if (selector.empty())
    return {};
  if (!is_contained({"b0", "b1", "b2", "b3", "h0", "h1"}, selector))
    site.refuse("the selector '." + selector + "'");
  return {static_cast<unsigned>(selector[1] - '0'), selector[0] == 'b' ? 8U : 16U};
}

void onScalars(Site &site) {
  const DataType target = site.takeType();
  const auto source = [&](size_t operand, Part part, DataType type) {
    return site.CreateIntCast(site.field(site.read(operand), part.index, part.bits),
                              site.getInt64Ty(), type.isSigned());
  };
  Value *left = source(1, partOf(site, 1), site.takeType());
  Value *right = source(2, partOf(site, 2), site.takeType());
  Value *result = combine(site, site.statement.name.drop_front(), left, right);
  const Part place = partOf(site, 0);
  if (site.take("sat"))
    result = site.saturate(result, {target.kind, place.bits});
  if (const StringRef second = site.takeOneOf("add min max"); !second.empty())
    result = combine(site, second, result, source(3, {}, target));
  SmallVector<Value *> parts;
  for (unsigned index = 0; index < 32 / place.bits; ++index)
    parts.push_back(index == place.index ? site.field(result, 0, place.bits)
                                         : site.field(site.read(3), index, place.bits));
  site.write(0, site.join(parts));
}

void onElements(Site &site) {
  const unsigned bits = site.statement.name.ends_with("4") ? 8 : 16;
  for (const Operand &operand : site.statement.operands)
    if (!operand.selector.empty())
      site.refuse("the selector '." + operand.selector + "'");
  const DataType target = site.takeType();
  const DataType left = site.takeType();
  const DataType right = site.takeType();
  const bool saturates = site.take("sat");
  Value *sum = site.read(3);
  SmallVector<Value *> parts;
  for (unsigned index = 0; index < 32 / bits; ++index) {
    const auto source = [&](size_t operand, DataType type) {
      return site.CreateIntCast(site.field(site.read(operand), index, bits), site.getInt32Ty(),
                                type.isSigned());
    };
    Value *result = combine(site, site.statement.name.drop_front().drop_back(), source(1, left),
                            source(2, right));
    if (saturates)
      result = site.saturate(result, {target.kind, bits});
    sum = site.CreateAdd(sum, result);
    parts.push_back(site.field(result, 0, bits));
  }
  site.write(0, site.take("add") ? sum : site.join(parts));
}

constexpr InstructionRow rows[] = {
    {"vadd vsub vabsdiff vmin vmax vshl vshr", onScalars, PTX_WORDS},
    {"vadd2 vsub2 vavrg2 vabsdiff2 vmin2 vmax2 vadd4 vsub4 vavrg4 vabsdiff4 vmin4 vmax4",
     onElements, PTX_WORDS},
};

} // namespace

InstructionTable videoInstructions() { return rows; }

} // namespace crosslane::ptx
