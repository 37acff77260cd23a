#include "frontend/opencl/builtins/Components.h"
#include "frontend/opencl/builtins/Conversions.h"
#include "frontend/opencl/builtins/Families.h"

using namespace llvm;

namespace crosslane {

Value *defineVectorAccess(Builtin &builtin) {
  StringRef name = builtin.prototype.name;
  const RoundingMode rounding =
      consumeRoundingSuffix(name).value_or(RoundingMode::NearestTiesToEven);
  const bool stores = name.consume_front("vstore");
  if (!stores && !name.consume_front("vload"))
    return nullptr;
  const bool padded = name.consume_front("a_half");
  const bool halves = padded || name.consume_front("_half");
  if (!name.ltrim("0123456789").empty() || !builtin.takesNumbers(stores ? 3 : 2) ||
      !builtin.prototype.parameters.back().isPointer)
    return nullptr;

  IRBuilderBase &builder = builtin.builder;
  Value *data = stores ? builtin.arguments.front() : nullptr;
  Type *valueType = stores ? data->getType() : builtin.resultType;
  Type *storedType = halves ? valueType->getWithNewType(builder.getHalfTy()) : valueType;
  const unsigned count = componentCount(storedType);
  Type *stride = ArrayType::get(storedType->getScalarType(), padded ? bit_ceil(count) : count);
  Value *offset = builtin.arguments[stores ? 1 : 0];
  Value *address = builder.CreateInBoundsGEP(stride, builtin.arguments.back(), offset);
  const Align alignment(storedType->getScalarSizeInBits() / 8);

  if (stores)
    return builder.CreateAlignedStore(
        halves ? convertReal(builder, data, storedType, rounding) : data, address, alignment);
  Value *loaded = builder.CreateAlignedLoad(storedType, address, alignment);
  return halves ? builder.CreateFPExt(loaded, valueType) : loaded;
}

} // namespace crosslane
