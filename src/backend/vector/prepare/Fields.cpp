#include "backend/vector/prepare/Fields.h"

using namespace llvm;

namespace crosslane {

bool canBeField(const Instruction &access) {
  return isa<LoadInst, StoreInst>(access) && !access.isVolatile() && !access.isAtomic() &&
         is_contained({8U, 16U, 32U, 64U}, getLoadStoreType(&access)->getScalarSizeInBits()) &&
         !getLoadStoreType(&access)->isVectorTy();
}

void mergeIntoVector(IRBuilderBase &builder, ArrayRef<Instruction *> accesses, Value *address) {
  Type *part = getLoadStoreType(accesses.front());
  auto *whole = FixedVectorType::get(part, accesses.size());
  if (isa<LoadInst>(accesses.front())) {
    Value *vector = builder.CreateAlignedLoad(whole, address, Align());
    for (const auto [index, load] : enumerate(accesses))
      load->replaceAllUsesWith(
          builder.CreateBitCast(builder.CreateExtractElement(vector, index), load->getType()));
    return;
  }
  Value *vector = PoisonValue::get(whole);
  for (const auto [index, store] : enumerate(accesses))
    vector = builder.CreateInsertElement(vector, builder.CreateBitCast(store->getOperand(0), part),
                                         index);
  builder.CreateAlignedStore(vector, address, Align())->copyMetadata(*accesses.front());
}

} // namespace crosslane
